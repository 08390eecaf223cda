#include "training/start_fit.h"

#include <cmath>

#include "core/text/rules_text.h"
#include "diagnosis/game_scores.h"
#include "selfplay/game_stats.h"

namespace gipfel {
namespace {

constexpr int kProbeGames = 48;
constexpr int kProbeSimulations = 8;

// Up to the first of these ratios of divergences, a model fits new rules as well as its own. From
// the second on, it is treated as random weights are. In between, its training is discounted
// steeply.
constexpr double kFittingRatio = 1.1;
constexpr double kMisfitRatio = 1.4;
constexpr double kSteepestDiscount = 1e-3;

struct ProbeResult {
  double divergence = 0;
  double game_turns = 0;
};

ProbeResult probe(const std::shared_ptr<const Evaluator>& evaluator, const Rules& rules) {
  SelfplaySettings quick;
  quick.simulations = kProbeSimulations;
  const auto games = Generator(quick, {{{rules}}}, 0, evaluator).play(0, kProbeGames);
  GameStats totals;
  totals.add(games);
  return {score_games(*evaluator, games, kUsualTdLambda).divergence,
          static_cast<double>(totals.samples) / kProbeGames};
}

// Divergences differ between the official rule sets, so a variant is compared with its own base.
Rules nearest_known(const Model& model, const Rules& rules) {
  const Rules base = Rules::of(rules.base);
  const bool knows_base = std::ranges::count(model.rules, rules_text(base)) > 0;
  return knows_base || model.rules.empty() ? base : parse_rules(model.rules.front());
}

}  // namespace

StartFit measure_start_fit(const TrainSettings& settings) {
  StartFit fit{1, settings.game_turns};
  const bool is_untrained = settings.start_record.samples == 0;
  if (settings.resumes || (is_untrained && settings.network.family().prefers_gpu)) return fit;
  const Model model = settings.unscaled_start();
  auto unlearned = settings.rules.entries;
  std::erase_if(unlearned, [&](const WeightedRules& entry) {
    // Random weights fit no rules, so only the length of a variant's games is of interest.
    if (is_untrained)
      return settings.budget.games == 0 || entry.rules == Rules::of(entry.rules.base);
    return std::ranges::count(model.rules, rules_text(entry.rules)) > 0;
  });
  if (unlearned.empty()) return fit;

  const auto evaluator = make_evaluator(model, settings.playing_inference(), Device::kCpu);
  for (const WeightedRules& entry : unlearned) {
    const double usual = probe(evaluator, nearest_known(model, entry.rules)).divergence;
    const ProbeResult found = probe(evaluator, entry.rules);
    const double misfit =
        std::log(found.divergence / usual / kFittingRatio) / std::log(kMisfitRatio / kFittingRatio);
    fit.useful_share =
        std::min(fit.useful_share, misfit < 1 ? std::pow(kSteepestDiscount, misfit) : 0);
    fit.game_turns = std::max(1.0, std::min(fit.game_turns, found.game_turns));
  }
  return fit;
}

}  // namespace gipfel
