#pragma once

#include "models/line/unit_steps.h"

// Readies a `line` model's dense layers for rounding, without changing what they compute.
namespace gipfel {

struct FloatLayer {
  std::vector<float> weights;  // [outputs, inputs]
  std::vector<float> biases;
  std::vector<float> mean_inputs;  // over a few fixed positions

  size_t inputs() const { return weights.size() / biases.size(); }
};

struct BalancedLayers {
  std::vector<float> input_scales;  // The first layer takes its inputs divided by these.
  std::vector<FloatLayer> layers;   // The last gives queries for units counted in their steps.
};

// Inputs and hidden units are rescaled so that their sizes and those of their weights are alike:
// otherwise a rarely active unit, with its large weights, leaves too few digits for the busy ones.
// ReLU lets positive scales through.
BalancedLayers balanced_layers(const Model& model, const UnitSteps& steps);

}  // namespace gipfel
