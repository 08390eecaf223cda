#pragma once

#include <cmath>
#include <cstdint>

namespace gipfel {

// The coefficients of one AdamW step:
//   mean   = kMeanKept * mean + (1 - kMeanKept) * gradient
//   square = kSquareKept * square + (1 - kSquareKept) * gradient²
//   weight = weight_kept * weight - rate * mean / (√square + epsilon)
// The bias corrections are folded into `rate` and `epsilon`.
struct AdamStep {
  static constexpr double kMeanKept = 0.9;
  static constexpr double kSquareKept = 0.99;
  static constexpr double kEpsilon = 1e-8;

  // Steps count from 1.
  AdamStep(int64_t step, double learning_rate, double weight_decay) {
    const auto steps = static_cast<double>(step);
    const double correction = std::sqrt(1 - std::pow(kSquareKept, steps));
    rate = static_cast<float>(learning_rate * correction / (1 - std::pow(kMeanKept, steps)));
    epsilon = static_cast<float>(kEpsilon * correction);
    weight_kept = static_cast<float>(1 - learning_rate * weight_decay);
  }

  float rate;
  float epsilon;
  float weight_kept;
};

}  // namespace gipfel
