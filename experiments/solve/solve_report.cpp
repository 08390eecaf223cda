#include <algorithm>

#include "experiments/balance/verdict.h"
#include "experiments/solve/solve.h"
#include "harness/report/report.h"

namespace gipfel {
namespace {

constexpr auto kRateLabel = "White's win rate (%); under the pie rule, the opener's";

void draw_winner(Report& report, const std::string& players, const Solution& found,
                 const RowResult& winner, int colour) {
  const std::string verdict = verdict_label(winner.fairness);
  report
      .intervals(
          {"The winner, on fresh games",
           kRateLabel,
           "95% intervals. These games, and with a panel these models, had no part in choosing it.",
           {},
           50})
      .rows.push_back(
          interval_row(winner.variant + ", " + players, winner.rate, colour, winner.panel));
  draw_players(report, winner.variant + ", " + players, winner);
  if (found.elo_gap && found.handicap) {
    report
        .table({"Handicap against the Elo gap",
                {"Players", "Gap with no handicap", "Handicap", "Rate with it", "Verdict"}})
        .rows.push_back({players, elo_text(*found.elo_gap), handicap_text(*found.handicap),
                         winner.rate.text(), verdict});
  }
  report
      .table({"Winners",
              {"Players", "Variant", "Verdict", "Mean turns", "Fresh games", "Games of the search",
               "Of a full grid"}})
      .rows.push_back({players, winner.variant, verdict, fmt::format("{:.1f}", winner.turns.mean),
                       std::to_string(winner.rate.games), std::to_string(found.search_games),
                       std::to_string(found.grid_games)});
  for (const std::string& warning : winner.warnings)
    report.page.warnings.push_back(fmt::format("{}: {}.", players, warning));
}

void draw_candidates(Report& report, const std::string& players, const Solution& found,
                     int colour) {
  auto candidates = found.candidates;
  std::ranges::stable_sort(candidates, {}, [](const CandidateResult& each) {
    return std::pair(each.change.settings, each.change.steps);
  });
  IntervalChart& chart = report.intervals(
      {"The search: " + players,
       kRateLabel,
       "The smallest changes come first, and those with no games are left out. Each was played "
       "until it was out of doubt, so these rates are rough, and flatter the winner.",
       {},
       50});
  for (const CandidateResult& each : candidates) {
    chart.rows.push_back(interval_row(fmt::format("{} ({} games)", each.variant, each.rate.games),
                                      each.rate, colour));
  }
}

void add_winner(std::vector<Json>& rows, const Solution& found) {
  if (!found.winner) return;
  const Json winner = *found.winner;
  Json& cells = rows.emplace_back(Json::object());
  write_field(cells, "handicap", found.handicap);
  if (found.elo_gap) write_field(cells, "elo_gap", found.elo_gap);
  cells.update(winner);
}

}  // namespace

void SolveFindings::draw(Report& report) const {
  for (int colour = 0; const Solution& found : result.solutions) {
    const std::string players = report.prefix + description(found.player);
    if (found.winner) draw_winner(report, players, found, *found.winner, colour);
    draw_candidates(report, players, found, colour++);
  }
}

std::map<std::string, std::string> SolveFindings::files() const {
  std::vector<Json> winners;
  std::vector<Json> candidates;
  for (const Solution& found : result.solutions) {
    for (const CandidateResult& each : found.candidates)
      candidates.emplace_back(each)["player"] = found.player;
    add_winner(winners, found);
  }
  return {{"winners.csv", csv_table(winners)}, {"candidates.csv", csv_table(candidates)}};
}

}  // namespace gipfel
