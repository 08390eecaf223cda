#pragma once

#include "models/line/shape.h"
#include "models/network/weights.h"

namespace gipfel {

// Computes the `line` network up to its dense layers, in plain floats. It writes [kUnitCount,
// width] to `units`, and the first dense layer's inputs to `inputs`.
void compute_units(const Model& model, const LineFeatures& features, float* units, float* inputs);
// Does the same for the quick network, whose units are [kSpotCount, quick_width].
void compute_quick_units(const Model& model, const LineFeatures& features, float* units,
                         float* inputs);

}  // namespace gipfel
