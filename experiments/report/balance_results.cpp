#include <fmt/format.h>

#include <algorithm>

#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "experiments/balance/balance_findings.h"
#include "experiments/report/run_data.h"

namespace gipfel {
namespace {

constexpr size_t kMostBoards = 12;
constexpr size_t kMostArrows = 8;
constexpr size_t kMostTraces = 8;

std::string text(const Json& json) { return json.get<std::string>(); }

std::string figure(const Json& number, int decimals, double scale = 1, std::string_view unit = "") {
  return number.is_null() ? "–"
                          : fmt::format("{:.{}f}{}", number.get<double>() * scale, decimals, unit);
}

std::string percent(const Json& share, int decimals = 0) {
  return figure(share, decimals, 100, "%");
}

std::string signed_interval(const Json& estimate, double scale, int decimals) {
  return fmt::format("{0:+.{3}f} ({1:+.{3}f} to {2:+.{3}f})",
                     scale * estimate.at("value").get<double>(),
                     scale * estimate.at("low").get<double>(),
                     scale * estimate.at("high").get<double>(), decimals);
}

// Of a class of turns, the one whose dot is furthest from the arrows so far.
BoardArrow clear_arrow(const Rules& rules, const Json& turn, const std::vector<BoardArrow>& drawn) {
  BoardArrow best;
  int best_room = -1;
  for (const Json& spelling : turn.at("same_as")) {
    const Push push = parse_turn(rules, rules.start(), text(spelling)).push();
    int room = 2 * kDotRing;
    for (const BoardArrow& other : drawn) room = std::min(room, (other.dot - dot_of(push)).ring());
    if (room <= best_room) continue;
    best_room = room;
    best = {dot_of(push), coordinates_of(Shove(push, rules.start().occupied()).landing()),
            turn.at("share").get<double>(),
            fmt::format("{}: chosen {}, White wins {}", text(spelling),
                        percent(turn.at("share"), 1), rate_text(turn))};
  }
  return best;
}

BoardFigure first_turns_figure(const std::string& name, const Json& row) {
  const Rules rules = parse_rules(text(row.at("rules")));
  BoardFigure board{"First turns: " + name,
                    "Each stands for all that a symmetry makes the same.",
                    rules.start(),
                    {}};
  std::vector<std::string> even;
  for (const Json& turn : row.at("first_turns")) {
    const bool is_drawn = board.arrows.size() < kMostArrows;
    if (is_drawn) board.arrows.push_back(clear_arrow(rules, turn, board.arrows));
    const Json& closest = row.at("first_turns_closest_to_even");
    const auto rank = static_cast<size_t>(
        std::find(closest.begin(), closest.end(), turn.at("turn")) - closest.begin());
    even.resize(closest.size());
    if (rank < even.size())
      even[rank] = is_drawn ? std::string(1, static_cast<char>('A' + board.arrows.size() - 1))
                            : text(turn["turn"]);
  }
  if (!even.empty()) board.note += " Closest to even: " + join(even, ", then ") + ".";
  return board;
}

class BalanceResults {
 public:
  void add(const std::string& prefix, const Json& row, Page& page) {
    const std::string variant = prefix + text(row.at("variant"));
    const std::string player = text(row.at("player"));
    const std::string name = variant + ", " + player;
    if (std::ranges::count(players_, player) == 0) players_.push_back(player);
    const auto colour = static_cast<int>(std::ranges::find(players_, player) - players_.begin());
    const auto hundredfold = [](const Json& share) {
      return share.is_null() ? NAN : 100 * share.get<double>();
    };
    const auto add_row = [&](Table& table, std::vector<std::string> cells) {
      cells.insert(cells.begin(), {variant, player});
      table.rows.push_back(std::move(cells));
    };

    for (const Json& warning : row.at("warnings"))
      page.warnings.push_back(name + ": " + text(warning) + ".");
    rates_.rows.push_back({name,
                           hundredfold(row.at("white_win_rate")),
                           hundredfold(row.at("low")),
                           hundredfold(row.at("high")),
                           {},
                           colour});
    const Json difference = row.value("difference_from_first", Json());
    if (!difference.is_null())
      differences_.rows.push_back({name,
                                   hundredfold(difference.at("value")),
                                   hundredfold(difference.at("low")),
                                   hundredfold(difference.at("high")),
                                   {},
                                   colour});
    add_row(balance_,
            {row.at("games").dump(), rate_text(row), signed_interval(row.at("white_elo"), 1, 0),
             row.at("unfinished").dump(), percent(row.at("distinct_share"))});
    const Json& turns = row.at("turns");
    const Json& comebacks = row.at("comebacks");
    add_row(games_,
            {figure(turns.at("mean"), 1),
             fmt::format("{} to {}", turns.at("tenth").dump(), turns.at("ninth_tenth").dump()),
             figure(row.at("branching"), 1), figure(row.at("captures").at("white"), 1),
             figure(row.at("captures").at("black"), 1), percent(comebacks.at("from_behind")),
             percent(comebacks.at("against_the_odds"))});
    std::vector<std::string> endings;
    for (const Json& share : row.at("endings")) endings.push_back(percent(share, 1));
    add_row(endings_, endings);
    if (const Json& effect = row.at("variety_effect"); !effect.is_null())
      add_row(variety_, {effect.at("most_departures_of_few").dump(), rate_text(effect.at("few")),
                         rate_text(effect.at("many"))});
    for (const Json& part : row.at("gipfs_entered"))
      add_row(gipfs_, {text(part.at("side")), part.at("entered").dump(), part.at("games").dump(),
                       rate_text(part)});

    Series trace{name};
    for (const Json& step : row.at("skill_trace")) {
      const Json& score = step.at("score");
      trace.points.push_back({-static_cast<double>(trace.points.size()),
                              hundredfold(score.at("value")), hundredfold(score.at("low")),
                              hundredfold(score.at("high"))});
      add_row(skill_, {text(step.at("stronger")), text(step.at("weaker")),
                       fmt::format("{} ({} to {})", percent(score["value"]), percent(score["low"]),
                                   percent(score["high"]))});
    }
    if (!trace.points.empty() && traces_.series.size() < kMostTraces)
      traces_.series.push_back(trace);
    if (page.boards.size() < kMostBoards) page.boards.push_back(first_turns_figure(name, row));
  }

  void put_on(Page& page, const Json& result) {
    rates_.note = "95% intervals, over finished games. " + text(result.at("variety"));
    differences_.note = fmt::format(
        "With the same players. The intervals are widened so that all {} hold together 95 times in "
        "100.",
        result.at("comparisons").dump());
    page.intervals.insert(page.intervals.end(), {rates_, differences_});
    page.charts.push_back(traces_);
    page.tables.insert(page.tables.end(), {balance_, games_, endings_, gipfs_, skill_, variety_});
  }

 private:
  static Table table(std::string title, std::vector<std::string> columns) {
    columns.insert(columns.begin(), {"Variant", "Player"});
    return {std::move(title), std::move(columns), {}};
  }

  std::vector<std::string> players_;
  IntervalChart rates_{"White's win rate", "Per cent", "", {}, 50};
  IntervalChart differences_{
      "Difference from the first variant", "Points of White's win rate", "", {}, 0};
  LineChart traces_{"Skill trace",
                    "Doublings from the player's own search",
                    "Score of twice the search against once (%)",
                    "The longer it stays above even, the more the game rewards thought. The table "
                    "below has every trace.",
                    {},
                    {{"even", 50}}};
  Table balance_ = table("Balance", {"Games", "White wins", "White's advantage (Elo)", "Unfinished",
                                     "Distinct games"});
  Table games_ = table(
      "The games", {"Mean turns", "Turns in 80% of games", "Choices a turn", "White captures",
                    "Black captures", fmt::format("Won from {} pieces behind", kComebackDeficit),
                    fmt::format("Won from under a {}% chance", 100 * kUpsetChance)});
  Table endings_ = table("How games end", {"No piece to play", "Last GIPF piece", "Enough captures",
                                           "Full board", "Unfinished"});
  Table gipfs_ = table("By the GIPF pieces entered", {"Side", "Entered", "Games", "White wins"});
  Table skill_ = table("Skill trace", {"Stronger", "Weaker", "Score"});
  Table variety_ = table("What the drawn turns do to the rate",
                         {"Few is up to", "White wins with few departures", "With more"});
};

}  // namespace

void add_balance_results(const std::vector<RunData>& runs, Page& page) {
  for (const RunData& run : runs) {
    if (run.summary.at("kind") != "balance") continue;
    BalanceResults results;
    const Json& result = run.summary.at("result");
    for (const Json& row : result.at("rows"))
      results.add(runs.size() > 1 ? run.name + ": " : "", row, page);
    results.put_on(page, result);
  }
}

}  // namespace gipfel
