#include "models/int8_kernels.h"

#include <algorithm>
#include <cstring>

#include "models/simd_targets.h"

// Highway compiles what follows once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/int8_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gipfel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Words = hn::ScalableTag<int32_t>;
using Shorts = hn::ScalableTag<int16_t>;
using Floats = hn::ScalableTag<float>;
using WordVector = hn::Vec<Words>;
constexpr int kWordLanes = static_cast<int>(hn::MaxLanes(Words()));
constexpr int kShortLanes = static_cast<int>(hn::MaxLanes(Shorts()));
// Vectors of outputs that four positions can accumulate in registers.
constexpr int kTileVectors = kWordLanes == 16 || HWY_ARCH_ARM ? 4 : 2;

// Dot products of four inputs (0 to 127) and four weights in each word. Highway has no such
// operation in the oldest version that we support. x86 without VNNI keeps two 16-bit sums a word,
// which widen() adds up; elsewhere the sums are whole from the start.
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSSE3
constexpr bool kHasShortSums = true;

HWY_INLINE WordVector add_dot_products(WordVector sums, WordVector inputs, WordVector weights) {
#if HWY_TARGET == HWY_AVX3
  sums.raw = _mm512_add_epi16(sums.raw, _mm512_maddubs_epi16(inputs.raw, weights.raw));
#elif HWY_TARGET == HWY_AVX2
  sums.raw = _mm256_add_epi16(sums.raw, _mm256_maddubs_epi16(inputs.raw, weights.raw));
#else
  sums.raw = _mm_add_epi16(sums.raw, _mm_maddubs_epi16(inputs.raw, weights.raw));
#endif
  // Without this GCC does all of a tile's multiplications first, and runs out of registers.
  asm volatile("" : "+v"(sums.raw));
  return sums;
}

HWY_INLINE WordVector widen(WordVector sums) {
#if HWY_TARGET == HWY_AVX3
  return {_mm512_madd_epi16(sums.raw, _mm512_set1_epi16(1))};
#elif HWY_TARGET == HWY_AVX2
  return {_mm256_madd_epi16(sums.raw, _mm256_set1_epi16(1))};
#else
  return {_mm_madd_epi16(sums.raw, _mm_set1_epi16(1))};
#endif
}
#else
constexpr bool kHasShortSums = false;

HWY_INLINE WordVector add_dot_products(WordVector sums, WordVector inputs, WordVector weights) {
#if HWY_TARGET == HWY_AVX3_DL
  // Highway 1.0 checks the CPU for this instruction, but does not let the compiler use it.
  asm("vpdpbusd %2, %1, %0" : "+v"(sums.raw) : "v"(inputs.raw), "v"(weights.raw));
  return sums;
#elif HWY_ARCH_ARM_A64 && HWY_TARGET != HWY_EMU128 && HWY_TARGET != HWY_SCALAR
  const int8x16_t left = vreinterpretq_s8_s32(inputs.raw);
  const int8x16_t right = vreinterpretq_s8_s32(weights.raw);
  const int16x8_t pairs =
      vpaddq_s16(vmull_s8(vget_low_s8(left), vget_low_s8(right)), vmull_high_s8(left, right));
  return WordVector(vpadalq_s16(sums.raw, pairs));
#else
  const auto product = [&]<int Shift>() {
    return hn::Mul(hn::ShiftRight<24>(hn::ShiftLeft<Shift>(inputs)),
                   hn::ShiftRight<24>(hn::ShiftLeft<Shift>(weights)));
  };
  return hn::Add(hn::Add(hn::Add(sums, product.operator()<0>()), product.operator()<8>()),
                 hn::Add(product.operator()<16>(), product.operator()<24>()));
#endif
}

HWY_INLINE WordVector widen(WordVector sums) { return sums; }
#endif

// A batch's activations. A position's real values are its bytes times its scale.
struct Activations {
  alignas(kCacheLine) std::array<uint8_t, kInt8Batch * kMaxWidth> bytes;
  std::array<float, kInt8Batch> scales;
};

template <int Vectors>
HWY_INLINE void sum_columns(const Int8Network& network, std::span<const uint16_t> rows, int column,
                            int16_t* sums, hn::Vec<Shorts>& largest) {
  const Shorts d;
  hn::Vec<Shorts> total[Vectors];
  for (auto& each : total) each = hn::Zero(d);
  for (const uint16_t row : rows.first(kLineCount)) {
    const int8_t* const from = network.patterns.data() + row * network.width + column;
    for (int v = 0; v < Vectors; ++v) {
      const auto bytes = hn::LoadU(hn::Rebind<int8_t, Shorts>(), from + v * kShortLanes);
      total[v] = hn::Add(total[v], hn::PromoteTo(d, bytes));
    }
  }
  for (const uint16_t row : rows.subspan(kLineCount)) {
    const int16_t* const from =
        network.other_rows.data() + (row - kPatternRows) * network.width + column;
    for (int v = 0; v < Vectors; ++v)
      total[v] = hn::Add(total[v], hn::LoadU(d, from + v * kShortLanes));
  }
  for (int v = 0; v < Vectors; ++v) {
    largest = hn::Max(largest, total[v]);
    hn::Store(total[v], d, sums + column + v * kShortLanes);
  }
}

// The first layer of one position, through ReLU. Returns the scale.
float sum_rows(const Int8Network& network, std::span<const uint16_t> rows, uint8_t* bytes) {
  const Shorts d;
  alignas(kCacheLine) std::array<int16_t, kMaxWidth> sums;
  auto largest = hn::Set(d, int16_t{128});  // The least that keeps `factor` within 16 bits.
  int column = 0;
  for (; column + 8 * kShortLanes <= network.width; column += 8 * kShortLanes) {
    sum_columns<8>(network, rows, column, sums.data(), largest);
  }
  for (; column < network.width; column += kShortLanes) {
    sum_columns<1>(network, rows, column, sums.data(), largest);
  }
  const int factor = 127 * 32768 / hn::GetLane(hn::MaxOfLanes(d, largest));
  const hn::Rebind<uint8_t, Shorts> narrow;
  for (int i = 0; i < network.width; i += kShortLanes) {
    const auto scaled =
        hn::MulFixedPoint15(hn::Load(d, &sums[i]), hn::Set(d, static_cast<int16_t>(factor)));
    hn::StoreU(hn::DemoteTo(narrow, scaled), narrow, bytes + i);  // Saturation is the ReLU.
  }
  return 32768.0F / static_cast<float>(factor);
}

// From values that are not negative.
void narrow_to_bytes(const float* values, int positions, int width, Activations& to) {
  const Floats d;
  const hn::Rebind<uint8_t, Words> narrow;
  for (int position = 0; position < positions; ++position) {
    auto largest = hn::Set(d, 1e-12F);
    const float* const from = values + position * width;
    for (int i = 0; i < width; i += kWordLanes) largest = hn::Max(largest, hn::Load(d, from + i));
    to.scales[position] = hn::GetLane(hn::MaxOfLanes(d, largest)) * (1.0F / 127);
  }
  for (int position = 0; position < positions; ++position) {
    const auto factor = hn::Set(d, 1 / to.scales[position]);
    uint8_t* const bytes = to.bytes.data();
    for (int i = position * width; i < (position + 1) * width; i += kWordLanes) {
      const auto scaled = hn::NearestInt(hn::Mul(hn::Load(d, values + i), factor));
      hn::StoreU(hn::DemoteTo(narrow, scaled), narrow, bytes + i);
    }
  }
}

enum class Finish : uint8_t { kRelu, kAddRelu, kLinear };

struct Product {
  const Int8Layer& layer;
  const Activations& inputs;
  float* outputs;
  int stride;
};

template <Finish Kind, int Positions, int Vectors>
HWY_INLINE void multiply_tile(const Product& product, int first_position, int first_output) {
  const Int8Layer& layer = product.layer;
  const Words d;
  const Floats f;
  const ptrdiff_t groups = layer.inputs / 4;
  const uint8_t* const bytes = product.inputs.bytes.data() + first_position * layer.inputs;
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
  for (ptrdiff_t group = 0; group < groups; group += kHasShortSums ? kWordsPerShortSum : 1) {
    if constexpr (kHasShortSums) {
      WordVector shorts[Positions][Vectors] = {};
#pragma GCC unroll 4
      for (int i = 0; i < kWordsPerShortSum; ++i) add_group(shorts, group + i);
      for (int p = 0; p < Positions; ++p) {
        for (int v = 0; v < Vectors; ++v) sums[p][v] = hn::Add(sums[p][v], widen(shorts[p][v]));
      }
    } else {
      add_group(sums, group);
    }
  }
#pragma GCC unroll 8
  for (int v = 0; v < Vectors; ++v) {
    const int output = first_output + v * kWordLanes;
    const auto scales = hn::Load(f, layer.scales.data() + output);
    const auto biases = hn::Load(f, layer.biases.data() + output);
#pragma GCC unroll 4
    for (int p = 0; p < Positions; ++p) {
      float* const to = product.outputs + (first_position + p) * product.stride + output;
      const auto scale = hn::Mul(scales, hn::Set(f, product.inputs.scales[first_position + p]));
      auto value = hn::Add(hn::Mul(hn::ConvertTo(f, sums[p][v]), scale), biases);
      if constexpr (Kind != Finish::kLinear) value = hn::Max(value, hn::Zero(f));
      if constexpr (Kind == Finish::kAddRelu) value = hn::Add(value, hn::Load(f, to));
      hn::Store(value, f, to);
    }
  }
}

template <Finish Kind, int Positions, int Vectors>
HWY_INLINE void multiply_rows(const Product& product, int first_position, int output_count) {
  int output = 0;
  for (; output + Vectors * kWordLanes <= output_count; output += Vectors * kWordLanes) {
    multiply_tile<Kind, Positions, Vectors>(product, first_position, output);
  }
  for (; output < output_count; output += 2 * kWordLanes) {
    multiply_tile<Kind, Positions, 2>(product, first_position, output);
  }
}

template <Finish Kind>
HWY_NOINLINE void multiply(const Product& product, int positions, int output_count) {
  int position = 0;
  for (; position + 4 <= positions; position += 4) {
    multiply_rows<Kind, 4, kTileVectors>(product, position, output_count);
  }
  for (; position < positions; ++position)
    multiply_rows<Kind, 1, 8>(product, position, output_count);
}

}  // namespace

void run_int8(const Int8Network& network, std::span<const LineFeatures> positions, int output_count,
              float* outputs) {
  const auto batch = static_cast<int>(positions.size());
  Activations inputs;
  for (int i = 0; i < batch; ++i) {
    inputs.scales[i] = sum_rows(network, positions[i].rows(), &inputs.bytes[i * network.width]);
  }
  const int width = network.layers.front().outputs;
  alignas(kCacheLine) std::array<float, kInt8Batch * kMaxHidden> hidden;
  multiply<Finish::kRelu>({network.layers.front(), inputs, hidden.data(), width}, batch, width);
  narrow_to_bytes(hidden.data(), batch, width, inputs);
  for (size_t i = 1; i + 1 < network.layers.size(); ++i) {
    multiply<Finish::kAddRelu>({network.layers[i], inputs, hidden.data(), width}, batch, width);
    narrow_to_bytes(hidden.data(), batch, width, inputs);
  }
  multiply<Finish::kLinear>({network.layers.back(), inputs, outputs, kInt8OutputStride}, batch,
                            output_count);
}

}  // namespace gipfel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gipfel {

HWY_EXPORT(run_int8);

std::vector<Int8Kernel> int8_kernels() {
  const auto& table = HWY_DISPATCH_TABLE(run_int8);
  std::vector<Int8Kernel> kernels;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::ChosenTarget chosen;
    chosen.Update(target);
    kernels.push_back({target == HWY_AVX3_DL ? "VNNI" : hwy::TargetName(target),
                       table[std::min(chosen.GetIndex(), std::size(table) - 1)]});
  }
  return kernels;
}

}  // namespace gipfel
#endif
