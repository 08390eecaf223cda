#pragma once

#include "models/model.h"

// Readies a `line` model's dense layers for rounding, without changing what they compute.
namespace gipfel {

struct FloatLayer {
  std::vector<float> weights;  // [outputs, inputs]
  std::vector<float> biases;
  std::vector<float> mean_inputs;  // over a few fixed positions

  size_t inputs() const { return weights.size() / biases.size(); }
};

// The first layer takes the table's sums in steps of `table_scales`. Each hidden unit is rescaled
// so that its weights into the actions are of one size: otherwise a rarely active unit, with its
// large weights, leaves too few digits for the busy ones. ReLU lets positive scales through.
std::vector<FloatLayer> balanced_layers(const Model& model, const std::vector<float>& table_scales);

}  // namespace gipfel
