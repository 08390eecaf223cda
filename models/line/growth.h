#pragma once

#include "models/network/weights.h"

namespace gipfel {

// Whether both are `line` networks, and `to` is nowhere smaller.
bool can_grow(const NetworkShape& from, const NetworkShape& to);

// A larger network with the same outputs. Its new units have random weights in and none out, so
// training decides what they are worth. It may gain the inputs and outputs for potentials.
Model grown(const Model& model, const NetworkShape& shape, uint64_t seed);

}  // namespace gipfel
