#include "training/continuation.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "arena/time_estimates.h"
#include "training/start_fit.h"

namespace gipfel {
namespace {

// A model that has learned from this many samples bears the rate kMatureRate, in a long run.
constexpr double kMatureSamples = 55e6;
constexpr double kMatureRate = 1.4e-3;
// From this many samples on, a model's own searches are better value targets than its games' ends.
constexpr double kTrainedSamples = 10e6;

// The same games teach most in about 5,000 steps. A run takes more than it plans for, since its
// batch is rounded down and most cores are faster than assumed.
constexpr double kEnoughSteps = 2400;
constexpr int kLongRunBatch = 4096;
// However short a run is, its batches leave it about this many steps.
constexpr double kFewestSteps = 64;

// Returns how many times longer a sample takes under these rules than without potentials.
double slowdown(const RulesMix& mix) {
  constexpr double kWithPotentials = 7;
  double cost = 0;
  double weight = 0;
  for (const WeightedRules& entry : mix.entries) {
    cost += entry.weight * (entry.rules.has_potentials() ? kWithPotentials : 1);
    weight += entry.weight;
  }
  return cost / weight;
}

// This assumes a speed rather than measuring one, so that the same command gives the same settings.
double planned_samples(const TrainSettings& settings, int threads) {
  const double samples_a_second = settings.network.family().simulations_per_second /
                                  settings.simulations_per_sample(settings.selfplay.simulations) /
                                  slowdown(settings.rules);
  const Budget& budget = settings.budget;
  double samples = settings.most_samples();
  for (const double core_seconds : {budget.seconds * threads, budget.cpu_seconds}) {
    if (core_seconds > 0) samples = std::min(samples, core_seconds * samples_a_second);
  }
  return std::max(samples, 1.0);
}

// Rounds a number to two significant digits, so that config.yaml stays readable.
double two_digits(double number) {
  const double scale = std::pow(10, 1 - std::floor(std::log10(number)));
  return std::round(number * scale) / scale;
}

}  // namespace

int useful_batch(const TrainSettings& settings, int threads) {
  return settings.learner_threads(threads) * kLineSlice / 2;
}

TrainingRecord training_record(const Model& model) {
  return model.training.value_or(TrainingRecord{static_cast<int64_t>(kMatureSamples),
                                                TrainingSettings().learning_rate, 1024, 32});
}

void continuation_defaults(TrainSettings& settings, const GivenKeys& given, int threads) {
  const auto set = [&]<typename Field>(std::string_view path, Field& field, double value) {
    if (given.has(path)) return;
    field = static_cast<Field>(std::integral<Field> ? std::round(value) : two_digits(value));
  };
  TrainingRecord& start = settings.start_record;
  TrainingSettings& training = settings.training;
  const TrainingSettings usual;
  // PUCT keeps a tree for each game, which the thousands of games on a GPU have no room for.
  // Whoever sets `considered`, which only Gumbel search has, means that search.
  SelfplaySettings& selfplay = settings.selfplay;
  if (!given.has("selfplay.search") && !given.has("selfplay.gumbel.considered") &&
      !settings.network.family().prefers_gpu)
    selfplay.search = SelfplaySearch::kPuct;
  const StartFit fit = measure_start_fit(settings);
  start.samples = std::llround(static_cast<double>(start.samples) * fit.useful_share);
  settings.game_turns = fit.game_turns;
  const auto earlier = static_cast<double>(start.samples);
  const bool is_trained = earlier >= kTrainedSamples;

  if (selfplay.search == SelfplaySearch::kPuct)
    set("selfplay.gumbel.noise", selfplay.gumbel.noise, 0.8);
  if (is_trained) {
    set("selfplay.simulations", settings.selfplay.simulations,
        std::clamp(static_cast<double>(start.simulations), 2.0, 1e5));
    set("training.td_lambda", training.td_lambda, 0.5);
    set("training.reuse", training.reuse, 3);
    set("training.weight_decay", training.weight_decay, 0.03);
    // A trained model's games go stale slowly.
    set("training.window.share", training.window.share, 0.25);
  }
  const double planned = planned_samples(settings, threads);
  const double learned = planned * training.reuse;

  // A new model's batch grows with the budget, and any model's for many threads. A very short run
  // shrinks it.
  const double largest = std::max(useful_batch(settings, threads), is_trained ? 0 : kLongRunBatch);
  const auto least =
      static_cast<double>(std::max<int64_t>(usual.batch, is_trained ? start.batch : 0));
  const double batch = std::max(least, std::min(largest, learned / kEnoughSteps));
  set("training.batch", training.batch,
      std::bit_floor(static_cast<uint32_t>(
          std::clamp(std::min(batch, learned / kFewestSteps), 16.0, 65536.0))));
  set("training.warmup_steps", training.warmup_steps,
      std::min<double>(usual.warmup_steps, learned / training.batch / 5));
  const double least_window = earlier > 0 ? 1e5 : static_cast<double>(usual.window.min_samples);
  set("training.window.min_samples", training.window.min_samples,
      std::clamp(std::min(planned / 8, least_window), 1.0,
                 static_cast<double>(training.window.max_samples)));
  if (earlier == 0) return;

  // The more a model has learned, the lower the rate that it bears. A run that is short beside
  // that has no time to recover from the noise of even this rate.
  const double long_run_rate =
      std::min(start.learning_rate, kMatureRate * std::pow(kMatureSamples / earlier, 0.4));
  const double rate = long_run_rate * std::min(1.0, std::pow(planned / (0.2 * earlier), 0.6));
  set("training.learning_rate", training.learning_rate,
      std::clamp(rate, 1e-6, usual.learning_rate));
}

}  // namespace gipfel
