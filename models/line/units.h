#pragma once

#include "models/line/shape.h"
#include "models/network/weights.h"

namespace gipfel {

// Computes the `line` network up to its dense layers, in plain floats. It writes [kUnitCount,
// width] to `units`, and the first dense layer's inputs to `inputs`.
void compute_units(const Model& model, const LineFeatures& features, float* units, float* inputs);

}  // namespace gipfel
