#include "training/health.h"

namespace gipfel {
namespace {

// A run has stalled if it has not gained on a recent snapshot, in games that would have shown a
// gain of this much.
constexpr double kStallElo = 40;
// A healthy run's held-out value loss is up to about a third above its training loss.
constexpr double kOverfittingRatio = 1.5;
constexpr int64_t kLeastGamesForOverfitting = 200;
constexpr double kLeastLiveShare = 0.8;

enum class Trend : uint8_t { kImproving, kUnclear, kHidden, kStalled, kDeclining };

Trend trend_of(const RecentGain& gain, const TrainSettings& settings,
               const TrainProgress& progress) {
  if (gain.elo.low > 0) return Trend::kImproving;
  if (gain.elo.high >= kStallElo) return Trend::kUnclear;
  if (gain.elo.high < -kStallElo) return Trend::kDeclining;
  // A high learning rate hides gains, so only a run whose rate has fallen can have stalled.
  const bool awaits_decay = !is_final(settings, progress) && settings.training.decay_share > 0;
  return awaits_decay ? Trend::kHidden : Trend::kStalled;
}

std::string gain_text(const RecentGain& gain) {
  return fmt::format("{} against its snapshot after {} games", elo_text(gain.elo),
                     gain.since_games);
}

}  // namespace

bool is_final(const TrainSettings& settings, const TrainProgress& progress) {
  return !progress.finished_budget.empty() && settings.budget.pause_at == 1;
}

std::vector<Problem> problems_of(const TrainSettings& settings, const TrainProgress& progress) {
  std::vector<Problem> problems;
  if (const auto gain = progress.rating.recent_gain()) {
    const Trend trend = trend_of(*gain, settings, progress);
    if (trend == Trend::kDeclining) {
      problems.push_back(
          {"decline", fmt::format("It is getting weaker: {}. Lower training.learning_rate.",
                                  gain_text(*gain))});
    } else if (trend == Trend::kStalled) {
      problems.push_back({"stall", fmt::format("It has stalled: {}. Try a longer run, more "
                                               "selfplay.simulations or a larger network.",
                                               gain_text(*gain))});
    }
  }
  const auto training = progress.losses.training();
  const auto& held_out = progress.losses.held_out;
  if (training && held_out && progress.totals.games >= kLeastGamesForOverfitting &&
      held_out->value_loss > kOverfittingRatio * training->value_loss) {
    problems.push_back(
        {"overfitting",
         fmt::format("It is overfitting: its value loss is {:.3f} on held-out games, "
                     "and {:.3f} on those that it learned from. Lower training.reuse.",
                     held_out->value_loss, training->value_loss)});
  }
  if (progress.live_share && *progress.live_share < kLeastLiveShare) {
    problems.push_back(
        {"dead units",
         fmt::format("It has dead units: {:.0f}% of one layer. They are revived as it "
                     "trains; if they keep dying, lower training.learning_rate.",
                     100 * (1 - *progress.live_share))});
  }
  return problems;
}

std::string trend_text(const TrainSettings& settings, const TrainProgress& progress) {
  const auto gain = progress.rating.recent_gain();
  if (!gain) return "";
  switch (trend_of(*gain, settings, progress)) {
    case Trend::kImproving:
      return fmt::format("It is still improving: {}.", gain_text(*gain));
    case Trend::kUnclear:
      return fmt::format("Its rating games are too few to tell if it is still improving: {}.",
                         gain_text(*gain));
    case Trend::kHidden:
      return fmt::format(
          "It shows no recent gain: {}. A high learning rate hides gains, so resume the run and "
          "let the rate fall before you judge it.",
          gain_text(*gain));
    default:
      return "";
  }
}

}  // namespace gipfel
