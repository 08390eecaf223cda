#pragma once

#include "models/network/weights.h"

namespace gipfel {

// Returns a larger network with the same outputs. Its new units have random weights in and none
// out, so training decides what they are worth. It may gain the inputs and outputs for potentials.
Model grow_line(const Model& model, const NetworkShape& shape, uint64_t seed);

}  // namespace gipfel
