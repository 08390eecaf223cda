#pragma once

#include "base/aligned.h"
#include "models/network/weights.h"

// Int8Network is a `line` model in the form that the int8 kernels read. Tables and units have 16
// bits. The dense layers' weights have 8, with one scale an output, and their inputs are scaled to
// 0..127 for each position as it runs. No position can overflow.
namespace gipfel {

inline constexpr int kPanelOutputs = 16;
// Weights are scaled so that, over this many words in a row, each half's products add up within
// 16 bits. Without VNNI, that saves three of every four widening multiplications.
inline constexpr int kWordsPerShortSum = 4;
// The heads have one more output in front, for what rounding took from the value's weights. A
// rarely active unit can have a weight so large that the others would keep too few digits.
inline constexpr int kValueRemainders = 1;

struct Int8Layer {
  int inputs = 0;
  int outputs = 0;  // The outputs are padded to a multiple of kWidthMultiple.
  // The layout is [outputs / 16][inputs / 4][16]. Each word holds one output's weights for four
  // inputs.
  AlignedVector<int32_t> weights;
  AlignedVector<float> scales;
  AlignedVector<float> biases;
};

// The main network's patterns have 16 bits, and the quick network's have 8.
template <typename PatternWeight>
struct Int8Part {
  int width = 0;
  AlignedVector<PatternWeight> patterns;
  AlignedVector<int16_t> marks;
  AlignedVector<int16_t> counters;
  AlignedVector<float> input_factors;  // These dequantise the pooled sums for the first layer.
  std::vector<Int8Layer> layers;
};
using Int8Quick = Int8Part<int8_t>;

struct Int8Network : Int8Part<int16_t> {
  bool potentials = false;
  Int8Quick quick;  // Its width is 0 if the model has none.
};

Int8Network quantise(const Model& model);

}  // namespace gipfel
