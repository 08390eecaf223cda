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

std::string thread_use_text(const ThreadUse& use) {
  const CpuShares& shares = use.cpu_shares;
  std::string text = fmt::format(
      "Processor time: self-play {:.0f}%, learning {:.0f}%, storing {:.0f}%, publishing {:.0f}%, "
      "rating {:.0f}%.",
      100 * shares.selfplay, 100 * shares.learning, 100 * shares.storing, 100 * shares.publishing,
      100 * shares.rating);
  if (use.limited_by == "selfplay") return text + " Self-play set the pace.";
  if (use.actors_waiting_share == 0) return text + " The learner set the pace.";
  return text + fmt::format(
                    " The actors waited for the learner for {:.0f}% of their time; raise "
                    "training.batch or selfplay.simulations.",
                    100 * use.actors_waiting_share);
}

void TrainFindings::draw(Report& report) const {
  if (result.rating && timing.snapshot_cpu_seconds)
    draw_ratings(report, *result.rating, *timing.snapshot_cpu_seconds);
  if (const auto& classic = result.strength) {
    draw_score(report, fmt::format("the model ({} simulations)", classic->simulations),
               fmt::format("classic depth {}", classic->classic_depth), classic->match);
  }
  if (timing.thread_use) {
    report.table({"Where the processor time went", {"In the latest process"}})
        .rows.push_back({report.prefix + thread_use_text(*timing.thread_use)});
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
