#include "training/continuation.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "arena/time_estimates.h"
#include "models/line/shape.h"

namespace gipfel {
namespace {

// What the model that 0.1.0 shipped learned from, roughly.
constexpr double kMatureSamples = 55e6;

// Fewer steps than this learn less from the same games.
constexpr double kEnoughSteps = 4000;

// It assumes a speed rather than measuring one, so that the same command gives the same settings.
double planned_samples(const TrainSettings& settings, double simulations, int threads) {
  const double simulations_a_second = settings.network.family().simulations_per_second;
  const double samples_a_second =
      simulations_a_second / settings.simulations_per_sample(simulations);
  const Budget& budget = settings.budget;
  double samples = settings.most_samples();
  for (const double core_seconds : {budget.seconds * threads, budget.cpu_seconds}) {
    if (core_seconds > 0) samples = std::min(samples, core_seconds * samples_a_second);
  }
  return std::max(samples, 1.0);
}

// The largest that the learner's threads can use, and that leaves the run enough steps.
double batch_for_threads(const TrainSettings& settings, double learned_samples, int threads) {
  const double useful = useful_batch(settings, threads);
  const double batch = std::clamp(std::min(useful, learned_samples / kEnoughSteps), 1.0, 65536.0);
  return static_cast<double>(std::bit_floor(static_cast<uint64_t>(batch)));
}

// Rounds a number of at most 1 to two significant digits, so that config.yaml stays readable.
double two_digits(double number) {
  const double scale = std::pow(10, 1 - std::floor(std::log10(number)));
  return std::round(number * scale) / scale;
}

}  // namespace

int useful_batch(const TrainSettings& settings, int threads) {
  return settings.learner_threads(threads) * kLineSlice / 2;
}

TrainingRecord training_record(const Model& model) {
  if (model.training) return *model.training;
  const auto mature = static_cast<int64_t>(kMatureSamples);
  if (&model.shape.family() != &line_family()) return {mature, 1e-3, 1024, 32};
  if (model.shape[kLineWidth] < 64) return {mature / 10, 4e-3, 512, 32};
  return {mature, 4e-3, 1024, 56};
}

void continuation_defaults(TrainSettings& settings, const GivenKeys& given, int threads) {
  const auto set = [&]<typename Field>(std::string_view path, Field& field, double value) {
    if (given.has(path)) return;
    field = static_cast<Field>(std::integral<Field> ? std::round(value) : two_digits(value));
  };
  const TrainingRecord& start = settings.start_record;
  TrainingSettings& training = settings.training;
  const TrainingSettings usual;
  const auto earlier = static_cast<double>(start.samples);
  const double simulations = std::clamp(static_cast<double>(start.simulations), 2.0, 1e5);
  const double planned = planned_samples(
      settings, std::max<double>(simulations, settings.selfplay.simulations), threads);
  const double learned = planned * settings.training.reuse;

  const double parallel_batch = batch_for_threads(settings, learned, threads);
  if (start.samples == 0) {
    if (parallel_batch > usual.batch) set("training.batch", training.batch, parallel_batch);
    return;
  }

  // The more a model has learned, the lower the rate that it bears. A run that is short beside
  // that has no time to recover from the noise of even this rate.
  const double long_run_rate =
      std::min(start.learning_rate, 6e-4 * std::pow(kMatureSamples / earlier, 0.4));
  const double rate = long_run_rate * std::min(1.0, std::pow(planned / (0.2 * earlier), 0.44));
  // Small enough for some dozens of steps.
  const auto batch = static_cast<double>(std::bit_floor(static_cast<uint64_t>(
      std::clamp(std::min(std::max(static_cast<double>(start.batch), parallel_batch), learned / 64),
                 32.0, 65536.0))));
  const auto most_samples = static_cast<double>(settings.training.window.max_samples);

  set("selfplay.simulations", settings.selfplay.simulations, simulations);
  set("training.learning_rate", training.learning_rate,
      std::clamp(rate, 1e-6, usual.learning_rate));
  set("training.batch", training.batch, batch);
  set("training.warmup_steps", training.warmup_steps, std::min(300.0, learned / batch / 5));
  set("training.weight_decay", training.weight_decay,
      earlier < kMatureSamples / 5 ? usual.weight_decay : 0.03);
  // A trained model's games go stale slowly, and the first steps should see many of them.
  set("training.window.share", training.window.share,
      std::min(1.0, 0.2 * (earlier + planned) / planned));
  set("training.window.min_samples", training.window.min_samples,
      std::max(1.0, std::min({planned / 8, 1e5, most_samples})));
}

}  // namespace gipfel
