// This header computes the dense layers in int8, for each instruction set.
#if defined(GIPFEL_MODELS_LINE_INT8_LAYERS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GIPFEL_MODELS_LINE_INT8_LAYERS_H
#undef GIPFEL_MODELS_LINE_INT8_LAYERS_H
#else
#define GIPFEL_MODELS_LINE_INT8_LAYERS_H
#endif

#include <hwy/highway.h>

#include <cstring>

#include "models/line/int8_kernels.h"
#include "models/simd/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace gipfel::HWY_NAMESPACE {

// Four positions can each accumulate this many vectors of outputs in registers.
inline constexpr int kTileVectors = kWordLanes == 16 || HWY_ARCH_ARM ? 4 : 2;
// A dot product's result comes late, so a tile keeps at least this many sums going.
inline constexpr int kLeastSums = 8;
inline constexpr int kMaxInputs = std::max(dense_inputs(kMaxWidth), kMaxHidden);

// Holds a batch's quantised activations. A position's real values are its bytes times its scale.
struct Activations {
  alignas(kCacheLine) std::array<uint8_t, kInt8Batch * kMaxInputs> bytes;
  std::array<float, kInt8Batch> scales;
};

// The values must not be negative.
inline void quantise_activations(const float* values, int positions, int width, Activations& to) {
  const Floats d;
  for (int position = 0; position < positions; ++position) {
    auto even = hn::Set(d, 1e-12F);
    auto odd = even;
    const float* const from = values + position * width;
    for (int i = 0; i < width; i += 2 * kWordLanes) {
      even = hn::Max(even, hn::Load(d, from + i));
      odd = hn::Max(odd, hn::Load(d, from + i + kWordLanes));
    }
    to.scales[position] = hn::GetLane(hn::MaxOfLanes(d, hn::Max(even, odd))) * (1.0F / 127);
  }
  for (int position = 0; position < positions; ++position) {
    const auto factor = hn::Set(d, 1 / to.scales[position]);
    for (int i = position * width; i < (position + 1) * width; i += kWidthMultiple) {
      const auto scaled = [&](int offset) HWY_ATTR {
        return hn::NearestInt(hn::Mul(hn::Load(d, values + i + offset), factor));
      };
      store_as_bytes(scaled, to.bytes.data() + i);
    }
  }
}

enum class Epilogue : uint8_t { kRelu, kAddRelu, kLinear };

struct MatMul {
  const Int8Layer& layer;
  const Activations& inputs;
  float* outputs;
  int stride;
};

template <Epilogue Kind, int Positions, int Vectors>
HWY_INLINE void multiply_tile(const MatMul& matmul, int first_position, int first_output) {
  const Int8Layer& layer = matmul.layer;
  const Words d;
  const Floats f;
  const ptrdiff_t groups = layer.inputs / 4;
  const uint8_t* const bytes = matmul.inputs.bytes.data() + first_position * layer.inputs;
  const int32_t* panels[Vectors];
  WordVector sums[Positions][Vectors];
  for (int v = 0; v < Vectors; ++v) {
    const int output = first_output + v * kWordLanes;
    panels[v] = layer.weights.data() + output / kPanelOutputs * groups * kPanelOutputs +
                output % kPanelOutputs;
    for (int p = 0; p < Positions; ++p) sums[p][v] = hn::Zero(d);
  }
  const auto add_group = [&](WordVector(&to)[Positions][Vectors], ptrdiff_t group) HWY_ATTR {
    WordVector weights[Vectors];
    for (int v = 0; v < Vectors; ++v) weights[v] = hn::Load(d, panels[v] + group * kPanelOutputs);
#pragma GCC unroll 4
    for (int p = 0; p < Positions; ++p) {
      int32_t four = 0;
      std::memcpy(&four, bytes + p * layer.inputs + 4 * group, sizeof four);
      const WordVector inputs = hn::Set(d, four);
#pragma GCC unroll 8
      for (int v = 0; v < Vectors; ++v) to[p][v] = add_dot_products(to[p][v], inputs, weights[v]);
    }
  };
  const auto add_sums = [&](const WordVector(&part)[Positions][Vectors]) HWY_ATTR {
    for (int p = 0; p < Positions; ++p) {
      for (int v = 0; v < Vectors; ++v) sums[p][v] = hn::Add(sums[p][v], widen(part[p][v]));
    }
  };
  if constexpr (kHasShortSums) {
    for (ptrdiff_t group = 0; group < groups; group += kWordsPerShortSum) {
      WordVector shorts[Positions][Vectors] = {};
#pragma GCC unroll 4
      for (int i = 0; i < kWordsPerShortSum; ++i) add_group(shorts, group + i);
      add_sums(shorts);
    }
  } else {
    constexpr int kParts = std::max(1, kLeastSums / (Positions * Vectors));
    WordVector parts[kParts][Positions][Vectors] = {};
    for (ptrdiff_t group = 0; group < groups; group += kParts) {
#pragma GCC unroll 4
      for (int i = 0; i < kParts; ++i) add_group(parts[i], group + i);
    }
    for (const auto& part : parts) add_sums(part);
  }
#pragma GCC unroll 8
  for (int v = 0; v < Vectors; ++v) {
    const int output = first_output + v * kWordLanes;
    const auto scales = hn::Load(f, layer.scales.data() + output);
    const auto biases = hn::Load(f, layer.biases.data() + output);
#pragma GCC unroll 4
    for (int p = 0; p < Positions; ++p) {
      float* const to = matmul.outputs + (first_position + p) * matmul.stride + output;
      const auto scale = hn::Mul(scales, hn::Set(f, matmul.inputs.scales[first_position + p]));
      auto value = hn::Add(hn::Mul(hn::ConvertTo(f, sums[p][v]), scale), biases);
      if constexpr (Kind != Epilogue::kLinear) value = hn::Max(value, hn::Zero(f));
      if constexpr (Kind == Epilogue::kAddRelu) value = hn::Add(value, hn::Load(f, to));
      hn::Store(value, f, to);
    }
  }
}

template <Epilogue Kind, int Positions, int Vectors>
HWY_INLINE void multiply_rows(const MatMul& matmul, int first_position, int last_output) {
  int output = 0;
  for (; output + Vectors * kWordLanes <= last_output; output += Vectors * kWordLanes) {
    multiply_tile<Kind, Positions, Vectors>(matmul, first_position, output);
  }
  for (; output < last_output; output += 2 * kWordLanes) {
    multiply_tile<Kind, Positions, 2>(matmul, first_position, output);
  }
}

template <Epilogue Kind>
HWY_NOINLINE void multiply(const MatMul& matmul, int positions, int last_output) {
  int position = 0;
  for (; position + 4 <= positions; position += 4) {
    multiply_rows<Kind, 4, kTileVectors>(matmul, position, last_output);
  }
  if (position + 2 <= positions) {
    multiply_rows<Kind, 2, 4>(matmul, position, last_output);
    position += 2;
  }
  if (position < positions) multiply_rows<Kind, 1, 4>(matmul, position, last_output);
}

}  // namespace gipfel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
