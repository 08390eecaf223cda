#include "experiments/match/match.h"
#include "harness/report/report.h"

namespace gipfel {

void MatchFindings::draw(Report& report) const {
  const std::array names{description(result.players[0]), description(result.players[1])};
  draw_elo_difference(report, names[0], names[1], result.match);
  draw_score(report, names[0], names[1], result.match);
  for (const size_t i : {0, 1}) draw_turn_time(report, names[i], timing.seconds_per_turn[i]);
  draw_faults(report, result.faults);
  if (const auto& sprt = result.sprt) {
    report.plot({"match", "/llr", "/games"},
                {"Sequential test",
                 "Games",
                 "Log-likelihood ratio",
                 "",
                 {},
                 {{"accept H1", sprt->upper}, {"accept H0", sprt->lower}}});
  }
  report.plot({"match", "/score", "/games", 100}, {"Score of the first player",
                                                   "Games",
                                                   "Score (%)",
                                                   "With its 95% interval.",
                                                   {},
                                                   {{"even", 50}}});
}

void mention_game_log(const std::vector<EngineFault>& faults, Findings& found) {
  found.paths.insert({{"records", "games.txt"}, {"games", "games.csv"}});
  if (faults.empty()) return;
  found.answer += fmt::format(
      " Outside engines failed in {} game{}, whose pairs are left out; that may bias the result.",
      faults.size(), faults.size() == 1 ? "" : "s");
}

void draw_score(Report& report, const std::string& first, const std::string& second,
                const MatchScore& match) {
  if (match.games == 0) return;
  report.table({"Matches", {"Player", "Opponent", "Won", "Lost", "Unfinished", "Score (%)", "Elo"}})
      .rows.push_back({report.prefix + first, second, std::to_string(match.wins),
                       std::to_string(match.losses), std::to_string(match.unfinished),
                       interval_text(match.score, 100, 1), interval_text(match.elo, 1, 0)});
}

void draw_elo_difference(Report& report, const std::string& first, const std::string& second,
                         const MatchScore& match) {
  if (match.games == 0) return;
  const auto [value, low, high] = match.elo;
  report.intervals({"Difference in strength", "Elo", "95% intervals, from the pairs of games."})
      .rows.push_back(
          {report.prefix + first + " against " + second, value, low, high, {}, report.colour});
}

void draw_turn_time(Report& report, const std::string& player, double seconds) {
  report.table({"Time a turn", {"Player", "Mean"}})
      .rows.push_back({report.prefix + player, fmt::format("{:.3g} ms", 1000 * seconds)});
}

void draw_faults(Report& report, const std::vector<EngineFault>& faults) {
  Listing& listing =
      report.page.listings.emplace_back(Listing{report.prefix + "Faults of outside engines"});
  for (const auto& [game, player, message] : faults)
    listing.text += fmt::format("game {}, {}: {}\n\n", game, player, message);
}

std::string interval_text(const Estimate& estimate, double scale, int decimals) {
  return fmt::format("{0:.{3}f} ({1:.{3}f} to {2:.{3}f})", scale * estimate.value,
                     scale * estimate.low, scale * estimate.high, decimals);
}

}  // namespace gipfel
