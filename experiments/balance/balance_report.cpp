#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "experiments/balance/balance.h"
#include "experiments/balance/balance_tally.h"
#include "experiments/balance/verdict.h"
#include "harness/report/report.h"

namespace gipfel {
namespace {

constexpr size_t kMostBoards = 12;
constexpr size_t kMostArrows = 8;
constexpr size_t kMostTraces = 8;

std::string figure(Ratio number, int decimals = 1) {
  return number ? fmt::format("{:.{}f}", *number, decimals) : "–";
}

std::string percent(Ratio share, int decimals = 0) {
  return share ? fmt::format("{:.{}f}%", *share * 100, decimals) : "–";
}

std::string potential_name(const std::string& key) {
  for (const Potential kind : kPotentials) {
    if (kPotentialKeys[kind] == key) return std::string(kPotentialNames[kind]);
  }
  return key;
}

BoardArrow arrow_for(const Rules& rules, const FirstTurnResult& turn) {
  const Push push = parse_turn(rules, Potentials::start(rules), turn.turn).move().push();
  return {dot_of(push), coordinates_of(LineShift(push, rules.start().occupied()).landing()),
          turn.share,
          fmt::format("{}: chosen {}, {} wins {}", turn.turn, percent(turn.share, 1),
                      rules.pie ? "the opener" : "White", turn.rate.text())};
}

bool has_distinct_rates(const std::vector<FirstTurnResult>& turns) {
  double highest_low = 0;
  double lowest_high = 1;
  for (const FirstTurnResult& turn : turns) {
    highest_low = std::max(highest_low, turn.rate.low);
    lowest_high = std::min(lowest_high, turn.rate.high);
  }
  return highest_low > lowest_high;
}

BoardFigure first_turns_figure(const std::string& name, const RowResult& row) {
  const Rules rules = parse_rules(row.rules);
  BoardFigure board{"First turns: " + name, "Each arrow also stands for its mirror images.",
                    Potentials::start(rules)};
  // The board shows the most played turns, in the order of their rates.
  std::vector<double> shares;
  shares.reserve(row.first_turns.size());
  for (const FirstTurnResult& turn : row.first_turns) shares.push_back(turn.share);
  std::ranges::sort(shares, std::greater());
  for (const FirstTurnResult& turn : row.first_turns) {
    const bool is_rare = shares.size() > kMostArrows && turn.share < shares[kMostArrows - 1];
    if (turn.rate.games > 0 && !is_rare && board.arrows.size() < kMostArrows)
      board.arrows.push_back(arrow_for(rules, turn));
  }
  if (row.first_turn_comparisons > 1) {
    board.note += fmt::format(
        " They are in order of rate, and all {} intervals hold together 95 times in 100. {}",
        row.first_turn_comparisons,
        has_distinct_rates(row.first_turns) ? "Trust the order only where they do not overlap."
                                            : "All overlap, so no turn is shown to be better.");
  }
  return board;
}

void draw_tables(Report& report, const Findings& found, const RowResult& row) {
  using Cells = std::vector<std::string>;
  const auto add = [&](const std::string& title, Cells columns, const std::vector<Cells>& rows) {
    columns.insert(columns.begin(), {"Variant", "Player"});
    Table& table = report.table({title, columns});
    for (Cells cells : rows) {
      cells.insert(cells.begin(), {report.prefix + row.variant, found.description(row.player)});
      table.rows.push_back(std::move(cells));
    }
  };
  const auto [elo, low, high] = row.white_elo;
  Cells balance{std::to_string(row.rate.games),
                verdict_label(row.fairness),
                row.rate.text(),
                fmt::format("{:+.0f} ({:+.0f} to {:+.0f})", elo, low, high),
                std::to_string(row.unfinished),
                percent(row.distinct_share)};
  if (row.swap_share) balance.push_back(percent(row.swap_share));
  const std::vector<Cells> own{balance};
  const std::vector<Cells> none;
  add("Balance",
      {"Games", "Verdict", "White wins", "White's advantage (Elo)", "Unfinished", "Distinct games"},
      row.swap_share ? none : own);
  add("Balance under the pie rule",
      {"Games", "Verdict", "The opener wins", "The opener's advantage (Elo)", "Unfinished",
       "Distinct games", "Swaps"},
      row.swap_share ? own : none);
  add("The games",
      {"Mean turns", "Turns in 80% of games", "Choices a turn", "White captures", "Black captures",
       fmt::format("Won from {} pieces behind", kComebackDeficit),
       fmt::format("Won from under a {}% chance", 100 * kUpsetChance)},
      {{figure(row.turns.mean), fmt::format("{} to {}", row.turns.tenth, row.turns.ninth_tenth),
        figure(row.branching), figure(row.captures.white), figure(row.captures.black),
        percent(row.comebacks.from_behind), percent(row.comebacks.against_the_odds)}});
  const EndingShares& ended = row.endings;
  add("How games end",
      {"No piece to play", "Last GIPF piece", "Enough captures", "Full board", "Unfinished"},
      {{percent(ended.no_pieces, 1), percent(ended.last_gipf, 1), percent(ended.captures, 1),
        percent(ended.full_board, 1), percent(ended.unfinished, 1)}});

  if (const auto& spread = row.openings) {
    add(fmt::format("How the first {} turns vary", spread->turns),
        {"Games counted", "Lines that begin half of them", "Share of the commonest line"},
        {{std::to_string(spread->games), std::to_string(spread->lines_in_half_of_games),
          percent(spread->commonest_share, 1)}});
  }

  std::vector<Cells> rows;
  rows.reserve(row.gipfs_entered.size());
  for (const auto& [side, entered, rate] : row.gipfs_entered)
    rows.push_back({side, std::to_string(entered), std::to_string(rate.games), rate.text()});
  add("By the GIPF pieces entered", {"Side", "Entered", "Games", "White wins"},
      std::exchange(rows, {}));
  if (row.potentials) {
    for (const PotentialResult& each : *row.potentials)
      rows.push_back({potential_name(each.kind), percent(each.entered_share),
                      percent(each.used_share), percent(each.declined_share),
                      figure(each.entered_per_game, 2), figure(each.used_per_game, 2),
                      figure(each.declined_per_game, 2)});
    add("What becomes of the potentials in hand",
        {"Kind", "Entered", "Used", "Declined", "Entered a game", "Used a game", "Declined a game"},
        std::exchange(rows, {}));
  }
  for (const auto& [stronger, weaker, games, score] : row.skill_trace)
    rows.push_back({found.description(stronger), found.description(weaker),
                    fmt::format("{} ({} to {})", percent(score.value), percent(score.low),
                                percent(score.high))});
  add("Skill trace", {"Stronger", "Weaker", "Score"}, std::exchange(rows, {}));
  if (const auto& effect = row.variety_effect)
    rows.push_back(
        {std::to_string(effect->most_departures_of_few), effect->few.text(), effect->many.text()});
  add("The rate by the number of sampled moves",
      {"Sampled moves that count as few", "Rate with few", "Rate with more"}, rows);
}

void draw_skill_trace(Report& report, const std::string& name, const RowResult& row) {
  Series trace{name};
  for (const auto& [stronger, weaker, games, score] : row.skill_trace)
    trace.points.push_back({-static_cast<double>(trace.points.size()), 100 * score.value,
                            100 * score.low, 100 * score.high});
  LineChart& chart = report.chart({"Skill trace",
                                   "Doublings from the player's own search",
                                   "Score of twice the search against once (%)",
                                   "The longer it stays above even, the more the game rewards "
                                   "thought. The table below has every trace.",
                                   {},
                                   {{"even", 50}}});
  if (!trace.points.empty() && chart.series.size() < kMostTraces) chart.series.push_back(trace);
}

}  // namespace

void BalanceFindings::draw(Report& report) const {
  const auto rates = [&]() -> auto& {
    return report.intervals(
        {"White's win rate", "Per cent", "95% intervals, over finished games.", {}, 50});
  };
  const auto differences = [&]() -> auto& {
    return report.intervals({"Difference from the first variant",
                             "Points of White's win rate",
                             "With the same players.",
                             {},
                             0});
  };
  rates().note += " " + report.prefix + result.variety;
  if (std::ranges::any_of(result.rows,
                          [](const RowResult& row) { return row.swap_share.has_value(); }))
    rates().note += " Under the pie rule, the rate is the opener's.";
  if (std::ranges::any_of(result.rows, [](const RowResult& row) { return row.panel.has_value(); }))
    rates().note +=
        " Each small mark is one of the panel's models, whose spread the interval covers.";
  differences().note +=
      fmt::format(" {}The intervals are widened so that all {} hold together 95 times in 100.",
                  report.prefix, result.comparisons);
  std::vector<std::string> players;
  for (const RowResult& row : result.rows) {
    const std::string name = report.prefix + row.variant + ", " + description(row.player);
    if (std::ranges::count(players, row.player) == 0) players.push_back(row.player);
    const auto colour = static_cast<int>(std::ranges::find(players, row.player) - players.begin());
    rates().rows.push_back(interval_row(name, row.rate, colour, row.panel));
    if (const auto& gap = row.difference_from_first)
      differences().rows.push_back(
          {name, 100 * gap->value, 100 * gap->low, 100 * gap->high, {}, colour});
    for (const std::string& warning : row.warnings)
      report.page.warnings.push_back(fmt::format("{}: {}.", name, warning));
    if (row.fairness.verdict == verdicts::kNoCompetentPlayer)
      report.page.warnings.push_back(report.prefix + verdict_follow_up(row));
    draw_players(report, name, row);
    draw_tables(report, *this, row);
    draw_skill_trace(report, name, row);
    if (report.page.boards.size() < kMostBoards)
      report.page.boards.push_back(first_turns_figure(name, row));
  }
}

}  // namespace gipfel
