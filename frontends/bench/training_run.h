#pragma once

#include "base/value.h"

namespace gipfel {

// Each a second.
struct TrainingRates {
  double simulations = 0;
  double learned_samples = 0;
};

// Of a whole run in a temporary folder, which learns from its first games on and plays no matches.
// The settings must give `training.batch`.
TrainingRates measure_training(Value settings);

}  // namespace gipfel
