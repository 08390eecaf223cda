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
template <typename Number>
AlignedVector<Number> quantise_table(const Tensor& table, const std::vector<float>& scales) {
  AlignedVector<Number> numbers(table.values.size());
  const float* const scale = scales.data();
  for (size_t first = 0; first < numbers.size(); first += scales.size()) {
    const float* const from = &table.values[first];
    Number* const to = &numbers[first];
    for (size_t i = 0; i < scales.size(); ++i)
      to[i] = static_cast<Number>(rounded(from[i] / scale[i]));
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

template <typename Weight>
void quantise_part(const Model& model, std::string_view prefix, const auto& scales,
                   const std::vector<float>& pattern_scales, EqualisedLayers dense,
                   Int8Part<Weight>& part) {
  const auto table = [&](const char* name) -> const Tensor& {
    return model.tensors.at(std::string(prefix) + name);
  };
  part.width = static_cast<int>(scales.spots.size());
  part.patterns = quantise_table<Weight>(table("patterns"), pattern_scales);
  part.marks = quantise_table<int16_t>(table("marks"), scales.spots);
  part.counters = quantise_table<int16_t>(table("counters"), scales.counters);
  for (size_t i = 0; const float scale : scales.of_dense_inputs())
    part.input_factors.push_back(scale / dense.input_scales[i++]);
  add_value_remainder(dense.layers.back());
  for (const FloatLayer& layer : dense.layers) part.layers.push_back(quantise_layer(layer));
}

}  // namespace

Int8Network quantise(const Model& model) {
  Int8Network network;
  network.potentials = model.shape.potentials;
  const UnitScales scales = unit_scales(model);
  quantise_part(model, "", scales, scales.by_slot(), equalised_layers(model, scales), network);
  if (model.shape[kQuickWidth] > 0) {
    const QuickScales quick = quick_scales(model);
    quantise_part(model, kQuickPrefix, quick, quick.spots, equalised_quick_layers(model),
                  network.quick);
  }
  return network;
}

}  // namespace gipfel
