#include "models/balanced_layers.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/features.h"
#include "models/heads.h"

namespace gipfel {
namespace {

using Floats = std::vector<float>;

Floats unit_scales(const FloatLayer& heads) {
  Floats scales(heads.inputs());
  for (size_t output = kActionOutputs; output < kSingleOutputCount; ++output) {
    for (size_t unit = 0; unit < scales.size(); ++unit) {
      const float weight = heads.weights[output * scales.size() + unit];
      scales[unit] += weight * weight;
    }
  }
  // A unit that serves only the value must not shrink to nothing.
  const float mean =
      std::accumulate(scales.begin(), scales.end(), 1e-12F) / static_cast<float>(scales.size());
  for (float& scale : scales) scale = std::sqrt(std::max(scale / mean, 0.02F));
  return scales;
}

void rescale(FloatLayer& layer, const Floats& input_factors, const Floats& output_factors) {
  for (size_t output = 0; output < layer.biases.size(); ++output) {
    layer.biases[output] *= output_factors[output];
    for (size_t input = 0; input < input_factors.size(); ++input) {
      layer.weights[output * input_factors.size() + input] *=
          input_factors[input] * output_factors[output];
    }
  }
}

// From the middle of seeded random games.
std::vector<Position> typical_positions() {
  std::vector<Position> positions;
  Random random(1);
  TurnList list;
  for (const RuleSet base :
       {RuleSet::kBasic, RuleSet::kStandard, RuleSet::kTournament, RuleSet::kStandard}) {
    const Rules rules = Rules::of(base);
    list.generate(rules, rules.start());
    for (int turn = 1; turn <= 24 && list.size() > 0; ++turn) {
      if (turn % 3 == 0) positions.push_back(list.settled());
      list.generate(rules, play(list.position(), list[random.below(list.size())]));
    }
  }
  return positions;
}

Floats relu_of(const FloatLayer& layer, const Floats& inputs) {
  Floats outputs(layer.biases.size());
  for (size_t i = 0; i < outputs.size(); ++i) {
    const float* const row = &layer.weights[i * inputs.size()];
    outputs[i] =
        std::max(0.0F, std::inner_product(inputs.begin(), inputs.end(), row, layer.biases[i]));
  }
  return outputs;
}

void measure_mean_inputs(const Tensor& table, const Floats& table_scales,
                         std::vector<FloatLayer>& layers) {
  const auto positions = typical_positions();
  for (const Position& position : positions) {
    Floats values(table_scales.size());
    const LineFeatures features(position);
    for (const size_t row : features.rows()) {
      for (size_t i = 0; i < values.size(); ++i) values[i] += table.values[row * values.size() + i];
    }
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = std::max(0.0F, values[i]) / table_scales[i];
    for (FloatLayer& layer : layers) {
      for (size_t i = 0; i < values.size(); ++i)
        layer.mean_inputs[i] += values[i] / static_cast<float>(positions.size());
      if (&layer == &layers.back()) break;
      Floats next = relu_of(layer, values);
      if (&layer != &layers.front())
        std::ranges::transform(next, values, next.begin(), std::plus());
      values = std::move(next);
    }
  }
}

}  // namespace

std::vector<FloatLayer> balanced_layers(const Model& model, const Floats& table_scales) {
  std::vector<FloatLayer> layers;
  for (const std::string& name : line_layer_names(model.shape)) {
    const Tensor& weight = model.tensors.at(name + ".weight");
    layers.push_back(
        {weight.values, model.tensors.at(name + ".bias").values, Floats(weight.shape[1])});
  }
  const Floats scales = unit_scales(layers.back());
  Floats inverses = scales;
  for (float& inverse : inverses) inverse = 1 / inverse;
  rescale(layers.front(), table_scales, scales);
  for (size_t i = 1; i + 1 < layers.size(); ++i) rescale(layers[i], inverses, scales);
  rescale(layers.back(), inverses, Floats(kOutputCount, 1));
  measure_mean_inputs(model.tensors.at("table"), table_scales, layers);
  return layers;
}

}  // namespace gipfel
