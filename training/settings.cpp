#include "training/settings.h"

#include <algorithm>
#include <cmath>

#include "base/settings.h"

namespace gipfel {

void WindowSettings::check_fits(double megabytes) const {
  constexpr double kSampleBytes = 250;
  constexpr double kOtherMegabytes = 500;
  const double needed = kOtherMegabytes + static_cast<double>(max_samples) * kSampleBytes / 1e6;
  if (needed <= megabytes) return;
  throw Error(
      "training.window.max_samples: {} samples would bring the run to about {} MB, and this "
      "machine allows it {} MB; {} would fit",
      max_samples, std::llround(needed), std::llround(megabytes),
      rough_count(std::max(0.0, megabytes - kOtherMegabytes) * 1e6 / kSampleBytes));
}

void WindowSettings::declare(Schema& schema) {
  schema.number("share", share, {0.01, 1},
                "The window holds this share of all samples so far, the newest.");
  schema.number(
      "min_samples", min_samples, {1, 1e9},
      "Its least size. Learning starts with this many samples, or after a quarter of the budget.");
  schema.number("max_samples", max_samples, {1, 1e9},
                "Its greatest size. A sample takes about 250 bytes.");
  schema.check([this] {
    if (min_samples > max_samples) throw Error("min_samples is more than max_samples");
  });
}

void TrainingSettings::declare(Schema& schema) {
  schema.number("batch", batch, {8, 65536},
                "Samples in one step. The default [grows with the threads and the "
                "budget](training.md#many-cores).");
  schema.number("reuse", reuse, {0.01, 1000}, "How many times each sample is learned from.");
  schema.number("learning_rate", learning_rate, {1e-7, 1},
                "The rate on the plateau. A `line` network's tables learn at twice this.");
  schema.number("warmup_steps", warmup_steps, {0, 1e6},
                "Steps over which the rate rises from zero.");
  schema.number("decay_share", decay_share, {0, 1},
                "The last share of the budget, over which the rate falls.");
  schema.number("final_rate_share", final_rate_share, {0, 1},
                "The share of the rate that is left at the end.");
  schema.number("weight_decay", weight_decay, {0, 1}, "Decoupled weight decay.");
  schema.number("value_weight", value_weight, {0, 100},
                "The value loss's weight against the policy's.");
  schema.number(
      "foresight_weight", auxiliary_weight, {0, 100},
      "The weight of the auxiliary targets: the captures and the material of the next turns.");
  schema.number("td_lambda", td_lambda, {0, 1},
                "λ of [the value target](training.md#the-teacher): 0 is the search's own value, "
                "and 1 leans most on the game's outcome.");
  schema.number("held_out_share", held_out_share, {0, 0.5},
                "The share of games that are never learned from. With the newest round, they give "
                "the held-out loss.");
  schema.choice("precision", precision, {"auto", "fp32", "bf16"},
                "The arithmetic of training. `auto` is bf16 where the hardware has it.");
  schema.section("window", window, "The replay window.");
}

double scheduled_rate(const TrainingSettings& settings, int64_t step, double progress) {
  const double warmed = std::min(1.0, static_cast<double>(step + 1) / (settings.warmup_steps + 1));
  const double left =
      settings.decay_share == 0 ? 1 : std::clamp((1 - progress) / settings.decay_share, 0.0, 1.0);
  return settings.learning_rate * warmed *
         (settings.final_rate_share + (1 - settings.final_rate_share) * left);
}

}  // namespace gipfel
