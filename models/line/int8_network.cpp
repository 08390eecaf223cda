#include "models/line/int8_network.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "models/line/equalised_layers.h"

namespace gipfel {
namespace {

constexpr float kInt8Limit = 127;
constexpr float kSmallestScale = 1e-12F;

// Rounds to nearest, with ties to even. Unlike std::lrint, this vectorises on the x86-64 baseline.
int32_t rounded(float value) {
  constexpr float kRounder = 12582912.0F;
  return static_cast<int32_t>((value + kRounder) - kRounder);
}

// `scales` repeat along the tensor.
AlignedVector<int16_t> quantise_table(const Tensor& table, const std::vector<float>& scales) {
  AlignedVector<int16_t> numbers(table.values.size());
  const float* const scale = scales.data();
  for (size_t first = 0; first < numbers.size(); first += scales.size()) {
    const float* const from = &table.values[first];
    int16_t* const to = &numbers[first];
    for (size_t i = 0; i < scales.size(); ++i)
      to[i] = static_cast<int16_t>(rounded(from[i] / scale[i]));
  }
  return numbers;
}

// Returns the finest scale at which one output's weights fit in 8 bits, and their partial sums
// in 16.
float weight_scale(std::span<const float> weights) {
  constexpr int kSpan = 4 * kWordsPerShortSum;
  constexpr int kSumLimit = 32767 / 127 - kWordsPerShortSum;  // Rounding adds up to a half to each.
  float scale = kSmallestScale;
  for (size_t first = 0; first < weights.size(); first += kSpan) {
    std::array<float, 4> sums{};  // Each half of a word has a sum for each sign.
    for (size_t i = first; i < first + kSpan; ++i) {
      sums[(i & 2) + (weights[i] < 0 ? 1 : 0)] += std::abs(weights[i]);
      scale = std::max(scale, std::abs(weights[i]) / kInt8Limit);
    }
    scale = std::max(scale, std::ranges::max(sums) / kSumLimit);
  }
  return scale;
}

Int8Layer quantise_layer(const FloatLayer& from) {
  Int8Layer layer;
  const auto outputs = static_cast<int>(from.biases.size());
  layer.inputs = static_cast<int>(from.inputs());
  layer.outputs = (outputs + kWidthMultiple - 1) / kWidthMultiple * kWidthMultiple;
  layer.weights.resize(layer.outputs * layer.inputs / 4);
  layer.scales.resize(layer.outputs);
  layer.biases.assign(from.biases.begin(), from.biases.end());
  layer.biases.resize(layer.outputs);

  const int groups = layer.inputs / 4;
  for (int output = 0; output < outputs; ++output) {
    const auto row = std::span(from.weights).subspan(output * layer.inputs, layer.inputs);
    const float scale = layer.scales[output] = weight_scale(row);
    for (int group = 0; group < groups; ++group) {
      std::array<int8_t, 4> four{};
      for (int i = 0; i < 4; ++i) {
        const int input = 4 * group + i;
        four[i] = static_cast<int8_t>(rounded(row[input] / scale));
        // Inputs are never negative, so most of rounding's effect is the same for every position.
        layer.biases[output] +=
            (row[input] - static_cast<float>(four[i]) * scale) * from.mean_inputs[input];
      }
      const int word =
          (output / kPanelOutputs * groups + group) * kPanelOutputs + output % kPanelOutputs;
      layer.weights[word] = std::bit_cast<int32_t>(four);
    }
  }
  return layer;
}

void add_value_remainder(FloatLayer& heads) {
  const auto value_row = std::span(heads.weights).first(heads.inputs());
  const float scale = weight_scale(value_row);
  std::vector<float> remainder(value_row.begin(), value_row.end());
  float bias = 0;
  for (size_t i = 0; i < remainder.size(); ++i) {
    remainder[i] -= static_cast<float>(rounded(remainder[i] / scale)) * scale;
    bias -=
        remainder[i] * heads.mean_inputs[i];  // The value's own bias will make up for this much.
  }
  heads.weights.insert(heads.weights.begin(), remainder.begin(), remainder.end());
  heads.biases.insert(heads.biases.begin(), bias);
}

}  // namespace

Int8Network quantise(const Model& model) {
  const UnitScales scales = unit_scales(model);
  Int8Network network{model.shape[kLineWidth],
                      model.shape.potentials,
                      quantise_table(model.tensors.at("patterns"), scales.by_slot()),
                      quantise_table(model.tensors.at("marks"), scales.spots),
                      quantise_table(model.tensors.at("counters"), scales.counters),
                      {},
                      {}};
  auto [input_scales, layers] = equalised_layers(model, scales);
  for (size_t i = 0; const float scale : scales.of_dense_inputs())
    network.input_factors.push_back(scale / input_scales[i++]);
  add_value_remainder(layers.back());
  for (const FloatLayer& layer : layers) network.layers.push_back(quantise_layer(layer));
  return network;
}

}  // namespace gipfel
