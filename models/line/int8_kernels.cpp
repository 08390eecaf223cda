#include "models/line/int8_kernels.h"

#include <algorithm>

#include "models/simd/targets.h"

// Highway compiles what follows once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/line/int8_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "models/line/int16_units.h"
#include "models/line/int8_layers.h"
#include "models/line/int8_quick_units.h"

HWY_BEFORE_NAMESPACE();
namespace gipfel::HWY_NAMESPACE {
namespace {

// `values` holds the first layer's inputs, and is then reused for the hidden activations. Only the
// first `with_turns` positions get queries; the others get just the heads before those.
void run_dense(std::span<const Int8Layer> layers, int batch, float* values, int with_turns,
               int head_count, float* heads) {
  Activations inputs;
  quantise_activations(values, batch, layers.front().inputs, inputs);
  const int width = layers.front().outputs;
  multiply<Epilogue::kRelu>({layers.front(), inputs, values, width}, batch, width);
  quantise_activations(values, batch, width, inputs);
  for (size_t i = 1; i + 1 < layers.size(); ++i) {
    multiply<Epilogue::kAddRelu>({layers[i], inputs, values, width}, batch, width);
    quantise_activations(values, batch, width, inputs);
  }
  const MatMul last{layers.back(), inputs, heads, layers.back().outputs};
  if (with_turns < batch) multiply<Epilogue::kLinear>(last, batch, kValueRemainders + kFirstQuery);
  multiply<Epilogue::kLinear>(last, with_turns, head_count);
}

template <int Width>
HWY_NOINLINE void run_at_width(const Int8Network& network, std::span<const LineFeatures> positions,
                               float* outputs) {
  constexpr int kMaxHeads = kValueRemainders + dense_outputs(Width, true);
  static_assert((kValueRemainders + kFirstQuery) % kWidthMultiple == 0 &&
                kMoreScalars % kWidthMultiple == 0);
  const auto batch = static_cast<int>(positions.size());
  std::array<Int16Units<Width>, kInt8Batch> units;
  alignas(kCacheLine) std::array<float, kInt8Batch * std::max(dense_inputs(Width), kMaxHidden)>
      values;
  for (int i = 0; i < batch; ++i) {
    units[i].compute(network, positions[i]);
    units[i].pool(network, positions[i], &values[i * dense_inputs(Width)]);
  }
  uint32_t planes = 1;
  int with_turns = 0;
  for (int i = 0; i < batch; ++i) {
    planes |= positions[i].planes;
    with_turns = positions[i].planes != 0 ? i + 1 : with_turns;
  }
  const int last_plane = static_cast<int>(std::bit_width(planes)) - 1;
  alignas(kCacheLine) std::array<float, kInt8Batch * kMaxHeads> all_heads;
  run_dense(network.layers, batch, values.data(), with_turns,
            kValueRemainders + query_start(last_plane, Width) + 2 * Width, all_heads.data());

  alignas(kCacheLine) std::array<float, kUnitCount> scores;
  for (int i = 0; i < batch; ++i, outputs += output_count(network.potentials)) {
    const float* const heads = &all_heads[i * network.layers.back().outputs + kValueRemainders];
    write_value_and_feature_weights(heads, Width, i < with_turns && last_plane >= kBasePlaneCount,
                                    outputs);
    outputs[kValueOutput] += heads[-1];
    for (uint32_t rest = positions[i].planes; rest != 0; rest &= rest - 1) {
      const int plane = std::countr_zero(rest);
      const typename Int16Units<Width>::Query for_spots(heads + query_start(plane, Width));
      const typename Int16Units<Width>::Query for_pushes(heads + query_start(plane, Width) + Width);
      units[i].score(0, for_spots, scores.data());
      units[i].score(kFirstPushUnit, for_pushes, scores.data());
      write_actions(positions[i], heads, Width, plane, scores.data(), outputs);
    }
  }
}

template <int Width>
HWY_NOINLINE void run_quick_at_width(const Int8Quick& network,
                                     std::span<const LineFeatures> positions, float* outputs) {
  const auto batch = static_cast<int>(positions.size());
  alignas(kCacheLine) std::array<float, kInt8Batch * quick_inputs(Width)> values;
  QuickUnits<Width> units;
  for (int i = 0; i < batch; ++i)
    units.pool(network, positions[i], &values[i * quick_inputs(Width)]);
  alignas(kCacheLine) std::array<float, kInt8Batch * kWidthMultiple> heads;
  run_dense(network.layers, batch, values.data(), batch, kWidthMultiple, heads.data());
  for (int i = 0; i < batch; ++i)
    outputs[i] = heads[i * kWidthMultiple] + heads[i * kWidthMultiple + kValueRemainders];
}

}  // namespace

void run_int8_quick(const Int8Quick& network, std::span<const LineFeatures> positions,
                    float* outputs) {
  constexpr std::array kByWidth{run_quick_at_width<32>, run_quick_at_width<64>};
  static_assert(kByWidth.size() * kWidthMultiple == kMaxQuickWidth);
  kByWidth[network.width / kWidthMultiple - 1](network, positions, outputs);
}

void run_int8(const Int8Network& network, std::span<const LineFeatures> positions, float* outputs) {
  constexpr std::array kByWidth{run_at_width<32>, run_at_width<64>, run_at_width<96>,
                                run_at_width<128>};
  static_assert(kByWidth.size() * kWidthMultiple == kMaxWidth);
  kByWidth[network.width / kWidthMultiple - 1](network, positions, outputs);
}

}  // namespace gipfel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gipfel {

#ifdef GIPFEL_ONE_KERNEL
std::vector<Int8Kernel> int8_kernels() {
  return {{hwy::TargetName(HWY_STATIC_TARGET), HWY_STATIC_DISPATCH(run_int8),
           HWY_STATIC_DISPATCH(run_int8_quick)}};
}
#else
HWY_EXPORT(run_int8);
HWY_EXPORT(run_int8_quick);

std::vector<Int8Kernel> int8_kernels() {
  const auto& table = HWY_DISPATCH_TABLE(run_int8);
  std::vector<Int8Kernel> kernels;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::ChosenTarget chosen;
    chosen.Update(target);
    const size_t index = std::min(chosen.GetIndex(), std::size(table) - 1);
    kernels.push_back({target == HWY_AVX3_DL ? "VNNI" : hwy::TargetName(target), table[index],
                       HWY_DISPATCH_TABLE(run_int8_quick)[index]});
  }
  return kernels;
}
#endif

}  // namespace gipfel
#endif
