#include "arena/book_file.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "experiments/book/book.h"
#include "harness/report/report.h"

namespace gipfel {
namespace {

constexpr size_t kMostReplyArrows = 8;

std::string rate_text(const Estimate& rate, int64_t games) {
  return fmt::format("{:.1f}% ({:.1f}% to {:.1f}%) in {} game{}", 100 * rate.value, 100 * rate.low,
                     100 * rate.high, games, games == 1 ? "" : "s");
}

std::string figures_text(const TreeLine& line) {
  const auto& rate = line.measured.white_rate;
  return fmt::format("value {:.1f}%{}", 100 * line.value,
                     rate ? ", measured " + rate_text(*rate, line.measured.games) : "");
}

BoardTree board_tree(const std::vector<TreeLine>& tree, size_t place, const Rules& rules,
                     const StackPosition& position, const std::string& line) {
  BoardTree drawn{fmt::format("{}: {}", line, figures_text(tree[place])), {.position = position}};
  for (size_t next = place + 1; next < tree.size(); ++next) {
    if (tree[next].parent != place) continue;
    const std::string& text = tree[next].turn;
    const StackTurn turn = parse_turn(rules, position, text);
    if (drawn.board.arrows.size() < kMostReplyArrows && turn.move() != Step())
      drawn.board.arrows.push_back(arrow_of(turn.move(), drawn.branches.empty() ? 0.6 : 0.1, text));
    drawn.branches.push_back(board_tree(tree, next, rules, play(position, turn),
                                        place == 0 ? text : fmt::format("{} {}", line, text)));
  }
  drawn.board.note =
      fmt::format("{} to move. Reserves: White {}, Black {}.", colour_name(position.mover),
                  position.reserve[Colour::kWhite], position.reserve[Colour::kBlack]);
  return drawn;
}

}  // namespace

std::map<std::string, std::string> BookFindings::files() const { return {{kBookFile, book}}; }

std::string BookFindings::summary_text() const {
  if (result.main_line.empty()) return "No line has been searched.";
  std::string text = fmt::format(
      "The book holds {} of {} lines, of up to {} turn{}: those that the search rates within "
      "{:.3g} points of even.",
      result.even_lines, result.lines, result.depth, result.depth == 1 ? "" : "s",
      100 * result.margin);
  if (const auto& rate = result.even_games.white_rate)
    text += fmt::format(" From them White scores {}.", rate_text(*rate, result.even_games.games));
  std::vector<std::string> best;
  for (const TreeLine& line : std::span(result.tree).subspan(1)) {
    if (line.parent == 0 && best.size() < 3)
      best.push_back(fmt::format("{} ({:.1f}%)", line.turn, 100 * line.value));
  }
  return text + fmt::format(
                    " The best first turns, with White's expected score, are {}. The main line is "
                    "{}.",
                    join(best, ", "), join(result.main_line, " "));
}

void BookFindings::draw(Report& report) const {
  if (result.tree.empty()) return;
  IntervalChart& chart = report.intervals(
      {"First turns, the best by the search first",
       "White's score (%)",
       "Dots are measured rates, each with its own 95% interval. Rings are the search's values.",
       {},
       50});
  for (const TreeLine& line : std::span(result.tree).subspan(1)) {
    const auto& rate = line.measured.white_rate;
    if (line.parent != 0 || !rate) continue;
    chart.rows.push_back({report.prefix + line.turn,
                          100 * rate->value,
                          100 * rate->low,
                          100 * rate->high,
                          {100 * line.value},
                          report.colour});
  }
  report.table({"Book", {"Rules", "Positions", "Transpositions", "Depth", "Lines", "Even lines"}})
      .rows.push_back({report.prefix + result.rules, std::to_string(result.positions),
                       std::to_string(result.merged), std::to_string(result.depth),
                       std::to_string(result.lines), std::to_string(result.even_lines)});
  const Rules rules = parse_rules(result.rules);
  BoardTree tree = board_tree(result.tree, 0, rules, AnyGame(rules).position(),
                              report.prefix + "Lines from the start");
  tree.board.note += fmt::format(
      " Click a line to open it; the best comes first. All figures are White's score: values by "
      "the {}, and rates, with 95% intervals, in self-play of the {}.",
      description(kSearcher), description(kGamePlayer));
  report.page.trees.push_back(std::move(tree));
}

}  // namespace gipfel
