#include "models/int8_network.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "models/features.h"

namespace gipfel {
namespace {

constexpr float kInt8Limit = 127;
// With every row of a position at its limit, the sum still fits 16 bits.
constexpr float kOtherRowLimit = 760;
static_assert(kLineCount * kInt8Limit + (kCounterCount + 2 * kMaxGipfs) * kOtherRowLimit < 32767);
constexpr float kSmallestScale = 1e-12F;

// To nearest, ties to even. Unlike std::lrint, this vectorises on the x86-64 baseline.
int32_t rounded(float value) {
  constexpr float kRounder = 12582912.0F;
  return static_cast<int32_t>((value + kRounder) - kRounder);
}

template <typename Integer>
AlignedVector<Integer> quantise_rows(const Tensor& table, size_t first, size_t end,
                                     const std::vector<float>& scales) {
  const size_t width = scales.size();
  AlignedVector<Integer> rows((end - first) * width);
  const float* const scale = scales.data();
  for (size_t row = first; row < end; ++row) {
    const float* const from = &table.values[row * width];
    Integer* const to = &rows[(row - first) * width];
    for (size_t i = 0; i < width; ++i) to[i] = static_cast<Integer>(rounded(from[i] / scale[i]));
  }
  return rows;
}

// `input_scales` are folded into the weights, which ReLU allows since they are positive.
Int8Layer quantise_layer(const Tensor& weight, const Tensor& bias,
                         const std::vector<float>& input_scales) {
  Int8Layer layer;
  const auto outputs = static_cast<int>(weight.shape[0]);
  layer.inputs = static_cast<int>(weight.shape[1]);
  layer.outputs = (outputs + kWidthMultiple - 1) / kWidthMultiple * kWidthMultiple;
  layer.weights.resize(layer.outputs * layer.inputs / 4);
  layer.scales.resize(layer.outputs);
  layer.biases.assign(bias.values.begin(), bias.values.end());
  layer.biases.resize(layer.outputs);

  const int groups = layer.inputs / 4;
  for (int output = 0; output < outputs; ++output) {
    const auto folded = [&](int input) {
      return weight.values[output * layer.inputs + input] * input_scales[input];
    };
    float& scale = layer.scales[output] = kSmallestScale;
    for (int input = 0; input < layer.inputs; ++input) {
      scale = std::max(scale, std::abs(folded(input)) / kInt8Limit);
    }
    for (int group = 0; group < groups; ++group) {
      std::array<int8_t, 4> four{};
      for (int i = 0; i < 4; ++i)
        four[i] = static_cast<int8_t>(rounded(folded(4 * group + i) / scale));
      const int word =
          (output / kPanelOutputs * groups + group) * kPanelOutputs + output % kPanelOutputs;
      layer.weights[word] = std::bit_cast<int32_t>(four);
    }
  }
  return layer;
}

}  // namespace

std::vector<float> table_scales(const Tensor& table) {
  const auto width = static_cast<size_t>(table.shape[1]);
  std::vector<float> scales(width, kSmallestScale);
  for (size_t row = 0; row < kTableRows; ++row) {
    const float share = 1 / (row < kPatternRows ? kInt8Limit : kOtherRowLimit);
    const float* const values = &table.values[row * width];
    for (size_t i = 0; i < width; ++i) scales[i] = std::max(scales[i], std::abs(values[i]) * share);
  }
  return scales;
}

Int8Network quantise(const Model& model) {
  const Tensor& table = model.tensors.at("table");
  std::vector<float> input_scales = table_scales(table);
  Int8Network network{model.shape.width,
                      quantise_rows<int8_t>(table, 0, kPatternRows, input_scales),
                      quantise_rows<int16_t>(table, kPatternRows, kTableRows, input_scales),
                      {}};
  for (const std::string& name : line_layer_names(model.shape)) {
    network.layers.push_back(quantise_layer(model.tensors.at(name + ".weight"),
                                            model.tensors.at(name + ".bias"), input_scales));
    input_scales.assign(model.shape.hidden, 1);
  }
  return network;
}

}  // namespace gipfel
