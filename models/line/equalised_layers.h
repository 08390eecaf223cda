#pragma once

#include "models/line/unit_scales.h"

// Cross-layer equalisation readies a `line` model's dense layers for quantisation, without changing
// what they compute.
namespace gipfel {

struct FloatLayer {
  std::vector<float> weights;  // [outputs, inputs]
  std::vector<float> biases;
  std::vector<float> mean_inputs;  // The means are over the calibration positions.

  size_t inputs() const { return weights.size() / biases.size(); }
};

struct EqualisedLayers {
  std::vector<float> input_scales;  // The first layer takes its inputs divided by these.
  std::vector<FloatLayer> layers;   // The last layer's queries apply to quantised units.
};

// Inputs and hidden units are rescaled so that their sizes and those of their weights are alike:
// otherwise a rarely active unit, with its large weights, leaves too few digits for the busy ones.
// The outputs do not change, since ReLU commutes with a positive scale.
EqualisedLayers equalised_layers(const Model& model, const UnitScales& units);
EqualisedLayers equalised_quick_layers(const Model& model);

}  // namespace gipfel
