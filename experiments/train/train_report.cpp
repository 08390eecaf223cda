#include "experiments/match/match.h"
#include "experiments/selfplay/selfplay.h"
#include "experiments/train/train.h"
#include "runs/report/report.h"

namespace gipfel {
namespace {

void draw_ratings(Report& report, const RatingResult& rating, std::span<const double> cpu_seconds) {
  const std::string note =
      "95% intervals, against the anchor at 0. Neighbours share much of that uncertainty.";
  Series by_games{fmt::format("{}against {}, at {} simulations", report.prefix, rating.anchor,
                              rating.simulations)};
  Series by_time = by_games;
  for (size_t i = 0; i < std::min(rating.snapshots.size(), cpu_seconds.size()); ++i) {
    const auto [value, low, high] = rating.snapshots[i].elo;
    by_games.points.push_back({static_cast<double>(rating.snapshots[i].games), value, low, high});
    by_time.points.push_back({cpu_seconds[i] / 60, value, low, high});
  }
  report.chart({"Elo by games", "Games learned from", "Elo", note, {}, {{"", 0}}})
      .series.push_back(by_games);
  report.chart({"Elo by processor time", "Processor time (minutes)", "Elo", note, {}, {{"", 0}}})
      .series.push_back(by_time);
}

}  // namespace

void TrainFindings::draw(Report& report) const {
  if (result.rating && timing.snapshot_cpu_seconds)
    draw_ratings(report, *result.rating, *timing.snapshot_cpu_seconds);
  if (const auto& classic = result.strength) {
    draw_score(report, fmt::format("the model ({} simulations)", classic->simulations),
               fmt::format("classic depth {}", classic->classic_depth), classic->match);
  }
  report.plot({"strength", "/score", "/seconds", 100},
              {"Against classic",
               kRunTimeAxis,
               "Score (%)",
               "95% intervals. The opponent goes one deeper each time the model scores 75%.",
               {},
               {{"even", 50}}});
  const auto plot = [&](const char* field, const char* title, const char* unit,
                        const char* note = "") {
    report.plot({"round", field, "/seconds"}, {title, kRunTimeAxis, unit, note});
  };
  plot("/policy_loss", "Policy loss", "Cross-entropy", "Dashed: held-out games.");
  plot("/value_loss", "Value loss", "Squared error", "Dashed: held-out games.");
  plot_selfplay(report);
  plot("/samples_per_second", "Learning throughput", "Samples a second");
  plot("/learning_rate", "Learning rate", "Rate");
  plot("/memory_megabytes", "Memory", "Megabytes");
}

}  // namespace gipfel
