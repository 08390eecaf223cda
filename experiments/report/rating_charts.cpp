#include "experiments/report/run_data.h"

namespace gipfel {

// The summary has every snapshot's rating from all the games so far, which the metrics do not.
std::vector<LineChart> rating_charts(const std::vector<RunData>& runs) {
  const std::string note =
      "95% intervals, against the anchor at 0. Neighbours share much of that uncertainty.";
  LineChart by_games{"Elo by games", "Games learned from", "Elo", note, {}, {{"", 0}}};
  LineChart by_time{
      "Elo by processor time", "Processor time (minutes)", "Elo", note, {}, {{"", 0}}};
  for (const RunData& run : runs) {
    const Json& result = run.summary.at("result");
    if (!result.contains("rating")) continue;
    const Json& rating = result["rating"];
    const Series empty{
        fmt::format("{}against {}, at {} simulations", runs.size() > 1 ? run.name + ": " : "",
                    rating.at("anchor").get<std::string>(), rating.at("simulations").get<int>())};
    auto& game_points = by_games.series.emplace_back(empty).points;
    auto& time_points = by_time.series.emplace_back(empty).points;
    for (size_t i = 0; const Json& snapshot : rating.at("snapshots")) {
      const Json& elo = snapshot.at("elo");
      Point point{snapshot.at("games"), elo.at("value"), elo.at("low"), elo.at("high")};
      game_points.push_back(point);
      point.x = run.summary.at("timing").at("snapshot_cpu_seconds").at(i++).get<double>() / 60;
      time_points.push_back(point);
    }
  }
  return {by_games, by_time};
}

}  // namespace gipfel
