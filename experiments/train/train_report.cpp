#include "experiments/match/match.h"
#include "experiments/selfplay/selfplay.h"
#include "experiments/train/train.h"
#include "harness/report/report.h"

namespace gipfel {
namespace {

void draw_ratings(Report& report, const RatingResult& rating, std::span<const double> cpu_seconds,
                  const RunAxis& axis) {
  // Earlier snapshots would squash the part of the plot that shows whether the run still gains.
  constexpr double kFurthestBehind = 400;
  Series whole{fmt::format("{}against {}, at {} simulations", report.line_prefix, rating.anchor,
                           rating.simulations)};
  Series late{fmt::format("{}at {} simulations", report.line_prefix, rating.simulations)};
  for (size_t i = 0; i < std::min(rating.snapshots.size(), cpu_seconds.size()); ++i) {
    const SnapshotRating& snapshot = rating.snapshots[i];
    auto x = static_cast<double>(snapshot.games);
    if (axis.name != "games")
      x = axis.name == "cpu_time" ? axis.scale * cpu_seconds[i] : report.place_on(axis, x);
    whole.points.push_back({x, snapshot.elo.value, snapshot.elo.low, snapshot.elo.high});
    if (const auto& elo = snapshot.over_latest; elo && elo->value > -kFurthestBehind)
      late.points.push_back({x, elo->value, elo->low, elo->high});
  }
  if (late.points.size() > 1 && (axis.name == "games" || !report.chosen_axis.empty())) {
    report
        .chart({"Is it still improving?",
                axis.label,
                "Elo over the latest snapshot",
                "Bars are 95% intervals. A bar below 0 shows a gain since that snapshot.",
                {},
                {{"", 0}}})
        .series.push_back(late);
  }
  const auto* const note =
      report.prefix.empty()
          ? "Bars are 95% intervals against the anchor at 0. Neighbours share much of that error."
          : "Bars are 95% intervals. Each run has its own anchor at 0, so heights compare only "
            "where that is the same player; a ladder of the models says which is stronger.";
  const std::string title = "Elo by " + (axis.name == "cpu_time" ? "processor time" : axis.name);
  report.chart({title, axis.label, "Elo", note, {}, {{"", 0}}}).series.push_back(whole);
}

void plot_diagnoses(Report& report) {
  const auto plot = [&](const char* field, const char* title, const char* unit, const char* note,
                        double scale = 1) {
    report.plot({"diagnosis", field, "", scale}, {title, "", unit, note});
  };
  constexpr auto kOnSuite = "This is measured on fixed positions, against a deep search.";
  constexpr auto kOnNewest = "This is measured on the newest games.";
  plot("/value_error", "Value error", "Squared error", kOnSuite);
  plot("/policy_regret", "Policy regret", "Value lost by its first choice", kOnSuite);
  plot("/calibration", "Calibration", "Slope", "Below 1, the value is overconfident.");
  plot("/live_share", "Live units", "Share of the worst layer (%)", "", 100);
  plot("/newest_games/target_entropy", "Entropy of the policy targets", "Nats", kOnNewest);
  plot("/newest_games/divergence", "Divergence from the policy targets", "Nats", kOnNewest);
  plot("/newest_games/overturned_share", "Policy overturned by search", "Turns (%)", kOnNewest,
       100);
  plot("/policy_temperature", "Policy temperature", "Temperature", "");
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
                    " Self-play waited for the learner for {:.0f}% of its time; raise "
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
  plot_diagnoses(report);
  const char* const losses =
      report.prefix.empty()
          ? "The dashed line is for games not yet learned from."
          : "Dashed lines are for games not yet learned from. Each run has targets of its own, so "
            "compare runs by the value error and the policy regret.";
  plot("/policy_loss", "Policy loss", "Cross-entropy", losses);
  plot("/value_loss", "Value loss", "Squared error", losses);
  plot_selfplay(report);
  plot("/samples_per_second", "Learning throughput", "Samples a second");
  plot("/learning_rate", "Learning rate", "Rate");
  plot("/memory_megabytes", "Memory", "Megabytes");
}

}  // namespace gipfel
