#include "training/table_kernels.h"

#include "models/simd_targets.h"

// Highway compiles what follows once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "training/table_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gipfel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(Floats()));
constexpr int kWideVectors = 8;

// Adds up `Vectors` vectors of each source in registers, and hands each sum to `use`.
template <int Vectors, typename Sources, typename Address, typename Use>
HWY_INLINE void sum_block(const Sources& sources, const Address& address, int column,
                          const Use& use) {
  const Floats d;
  hn::Vec<Floats> sums[Vectors];
  for (auto& sum : sums) sum = hn::Zero(d);
  for (const auto source : sources) {
    const float* const from = address(source) + column;
    for (int v = 0; v < Vectors; ++v) sums[v] = hn::Add(sums[v], hn::LoadU(d, from + v * kLanes));
  }
#pragma GCC unroll 8
  for (int v = 0; v < Vectors; ++v) use(column + v * kLanes, sums[v]);
}

template <typename Sources, typename Address, typename Use>
HWY_INLINE void sum_columns(const Sources& sources, const Address& address, int width,
                            const Use& use) {
  int column = 0;
  for (; column + kWideVectors * kLanes <= width; column += kWideVectors * kLanes) {
    sum_block<kWideVectors>(sources, address, column, use);
  }
  for (; column < width; column += 2 * kLanes) sum_block<2>(sources, address, column, use);
}

}  // namespace

void sum_rows(const float* table, int width, std::span<const uint16_t> rows, float* sum) {
  sum_columns(
      rows, [&](uint16_t row) { return table + row * width; }, width,
      [&](int column, hn::Vec<Floats> total)
          HWY_ATTR { hn::StoreU(total, Floats(), sum + column); });
}

void update_row(const RowState& row, int width, std::span<const float* const> gradients,
                const AdamStep& step) {
  const auto update = [row, step](int column, hn::Vec<Floats> gradient) HWY_ATTR {
    const Floats d;
    const auto blend = [&](float* stored, double kept, hn::Vec<Floats> fresh) HWY_ATTR {
      const auto blended = hn::MulAdd(hn::LoadU(d, stored), hn::Set(d, static_cast<float>(kept)),
                                      hn::Mul(fresh, hn::Set(d, static_cast<float>(1 - kept))));
      hn::StoreU(blended, d, stored);
      return blended;
    };
    // Under a dead ReLU the moments would decay into denormals, which are very slow.
    gradient = hn::Add(gradient, hn::Set(d, 1e-16F));
    const auto mean = blend(row.means + column, AdamStep::kMeanKept, gradient);
    const auto square =
        blend(row.squares + column, AdamStep::kSquareKept, hn::Mul(gradient, gradient));
    const auto move = hn::Div(mean, hn::Add(hn::Sqrt(square), hn::Set(d, step.epsilon)));
    const auto kept = hn::Mul(hn::LoadU(d, row.weights + column), hn::Set(d, step.weight_kept));
    hn::StoreU(hn::NegMulAdd(move, hn::Set(d, step.rate), kept), d, row.weights + column);
  };
  sum_columns(gradients, [](const float* gradient) { return gradient; }, width, update);
}

}  // namespace gipfel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gipfel {

HWY_EXPORT(sum_rows);
HWY_EXPORT(update_row);

void sum_table_rows(const float* table, int width, std::span<const uint16_t> rows, float* sum) {
  HWY_DYNAMIC_DISPATCH(sum_rows)(table, width, rows, sum);
}

void update_table_row(const RowState& row, int width, std::span<const float* const> gradients,
                      const AdamStep& step) {
  HWY_DYNAMIC_DISPATCH(update_row)(row, width, gradients, step);
}

}  // namespace gipfel
#endif
