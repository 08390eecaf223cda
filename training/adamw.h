#pragma once

#include <cmath>
#include <cstdint>

namespace gipfel {

// The coefficients of one AdamW step:
//   mean   = kBeta1 * mean + (1 - kBeta1) * gradient
//   square = kBeta2 * square + (1 - kBeta2) * gradient²
//   weight = decay_factor * weight - rate * mean / (√square + epsilon)
// The bias corrections are folded into `rate` and `epsilon`.
struct AdamStep {
  static constexpr double kBeta1 = 0.9;
  static constexpr double kBeta2 = 0.99;
  static constexpr double kEpsilon = 1e-8;

  // Steps count from 1.
  AdamStep(int64_t step, double learning_rate, double weight_decay) {
    const auto steps = static_cast<double>(step);
    const double correction = std::sqrt(1 - std::pow(kBeta2, steps));
    rate = static_cast<float>(learning_rate * correction / (1 - std::pow(kBeta1, steps)));
    epsilon = static_cast<float>(kEpsilon * correction);
    decay_factor = static_cast<float>(1 - learning_rate * weight_decay);
  }

  float rate;
  float epsilon;
  float decay_factor;
};

}  // namespace gipfel
