#pragma once

#include "base/value.h"

namespace gipfel {

// Both rates are per second.
struct TrainingRates {
  double simulations = 0;
  double learned_samples = 0;
};

// Measures a whole run in a temporary folder. The run learns from its first games on, and plays no
// matches. The settings must give `training.batch`.
TrainingRates measure_training(Value settings);

}  // namespace gipfel
