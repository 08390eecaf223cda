#pragma once

#include "models/line/shape.h"
#include "models/network/weights.h"

namespace gipfel {

// The `line` network up to its dense layers, in floats and plainly. Writes [kUnitCount, width] to
// `units`, and the first dense layer's inputs.
void compute_units(const Model& model, const LineFeatures& features, float* units, float* inputs);

}  // namespace gipfel
