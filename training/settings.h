#pragma once

#include <cstdint>

#include "selfplay/value_targets.h"

namespace gipfel {

class Schema;

// A thread takes this many samples of a `line` network's batch at once, which is enough to hide
// LibTorch's cost for each operation.
inline constexpr int kLineSlice = 512;
// In a smaller slice than this, LibTorch's cost for each call outweighs the work.
inline constexpr int kLeastLineSlice = 64;

enum class Precision : uint8_t { kAuto, kFloat, kBfloat };

struct WindowSettings {
  double share = 0.1;
  int64_t min_samples = 10'000;
  int64_t max_samples = 1'000'000;

  // Throws if the full window would not fit into that much memory.
  void check_fits(double megabytes) const;
  void declare(Schema& schema);
};

struct TrainingSettings {
  int batch = 512;
  double reuse = 1.5;
  double learning_rate = 4e-3;
  int warmup_steps = 100;
  double decay_share = 0.5;
  double final_rate_share = 0.02;
  double weight_decay = 0.1;
  float value_weight = 4;
  float auxiliary_weight = 1;
  float td_lambda = kUsualTdLambda;
  double held_out_share = 0.01;
  Precision precision = Precision::kAuto;
  WindowSettings window;

  void declare(Schema& schema);
};

// The rate has a linear warm-up, a plateau, and a linear decay. `progress` is the share of the
// budget spent.
double scheduled_rate(const TrainingSettings& settings, int64_t step, double progress);

}  // namespace gipfel
