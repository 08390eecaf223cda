#include "experiments/match/match.h"
#include "experiments/selfplay/selfplay.h"
#include "experiments/train/train.h"
#include "harness/report/report.h"

namespace gipfel {
namespace {

void draw_ratings(Report& report, const RatingResult& rating, std::span<const double> cpu_seconds,
                  const RunAxis& axis) {
  Series series{fmt::format("{}against {}, at {} simulations", report.line_prefix, rating.anchor,
                            rating.simulations)};
  for (size_t i = 0; i < std::min(rating.snapshots.size(), cpu_seconds.size()); ++i) {
    const auto [value, low, high] = rating.snapshots[i].elo;
    auto x = static_cast<double>(rating.snapshots[i].games);
    if (axis.name != "games")
      x = axis.name == "cpu_time" ? axis.scale * cpu_seconds[i] : report.place_on(axis, x);
    series.points.push_back({x, value, low, high});
  }
  const auto* const note =
      report.prefix.empty()
          ? "95% intervals, against the anchor at 0. Neighbours share much of that uncertainty."
          : "Bars are 95% intervals. Each run has its own anchor at 0, so heights compare only "
            "where that is the same player; a ladder of the models says which is stronger.";
  const std::string title = "Elo by " + (axis.name == "cpu_time" ? "processor time" : axis.name);
  report.chart({title, axis.label, "Elo", note, {}, {{"", 0}}}).series.push_back(series);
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
  for (const std::string& axis : report.chosen_axis.empty()
                                     ? std::vector<std::string>{"games", "cpu_time"}
                                     : std::vector{report.chosen_axis}) {
    if (result.rating && timing.snapshot_cpu_seconds)
      draw_ratings(report, *result.rating, *timing.snapshot_cpu_seconds, run_axis(axis));
  }
  if (const auto& classic = result.strength) {
    draw_score(report, fmt::format("the model ({} simulations)", classic->simulations),
               fmt::format("classic depth {}", classic->classic_depth), classic->match);
  }
  if (timing.thread_use) {
    report.table({"Where the processor time went", {"In the latest process"}})
        .rows.push_back({report.prefix + thread_use_text(*timing.thread_use)});
  }
  report.plot({"strength", "/score", "", 100},
              {"Against classic",
               "",
               "Score (%)",
               "95% intervals. The opponent goes one deeper each time the model scores 75%.",
               {},
               {{"even", 50}}});
  const auto plot = [&](const char* field, const char* title, const char* unit,
                        const char* note = "") {
    report.plot({"round", field, ""}, {title, "", unit, note});
  };
  plot("/policy_loss", "Policy loss", "Cross-entropy", "Dashed: held-out games.");
  plot("/value_loss", "Value loss", "Squared error", "Dashed: held-out games.");
  plot_selfplay(report);
  plot("/samples_per_second", "Learning throughput", "Samples a second");
  plot("/learning_rate", "Learning rate", "Rate");
  plot("/memory_megabytes", "Memory", "Megabytes");
}

}  // namespace gipfel
