#include "base/csv.h"
#include "experiments/ladder/ladder.h"
#include "harness/report/report.h"

namespace gipfel {

std::map<std::string, std::string> LadderFindings::files() const {
  std::string text = "player,elo,low,high,games\n";
  for (const auto& [player, elo, games] : result.ratings)
    text += fmt::format("{},{:.1f},{:.1f},{:.1f},{}\n", csv_text(player), elo.value, elo.low,
                        elo.high, games);
  return {{"ratings.csv", text}};
}

void LadderFindings::draw(Report& report) const {
  for (const auto& [players, match] : result.pairings)
    draw_score(report, description(players[0]), description(players[1]), match);
  for (const auto& [player, elo, games] : result.ratings) {
    report.intervals({"Ratings", "Elo", "95% intervals, against the anchor at 0."})
        .rows.push_back(
            {report.prefix + description(player), elo.value, elo.low, elo.high, {}, report.colour});
    if (timing.seconds_per_turn.contains(player))
      draw_turn_time(report, description(player), timing.seconds_per_turn.at(player));
  }
  draw_faults(report, result.faults);
  report.plot({"ladder", "/elo", "/games"}, {"Ratings as games come in", "Games", "Elo"});
}

}  // namespace gipfel
