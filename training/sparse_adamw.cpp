#include "training/sparse_adamw.h"

#include <utility>

#include "models/simd/targets.h"

// Highway compiles what follows once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "training/sparse_adamw.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "models/simd/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace gipfel::HWY_NAMESPACE {
namespace {

// The row's gradient is the sum of `gradients`, which it zeroes.
void update_row(const AdamRow& row, int size, std::span<float* const> gradients,
                const AdamStep& step) {
  const auto blend = [](float* stored, double beta, Vector fresh) HWY_ATTR {
    const Vector blended = hn::MulAdd(load(stored), all(static_cast<float>(beta)),
                                      hn::Mul(fresh, all(static_cast<float>(1 - beta))));
    store(blended, stored);
    return blended;
  };
  for_columns(size, [&blend, row, gradients, step](int c) HWY_ATTR {
    // Under a dead ReLU the moments would decay into denormals, which are very slow.
    Vector gradient = all(1e-16F);
    for (float* const part : gradients) {
      gradient = hn::Add(gradient, load(part + c));
      store(all(0), part + c);
    }
    const Vector mean = blend(row.means + c, AdamStep::kBeta1, gradient);
    const Vector square = blend(row.squares + c, AdamStep::kBeta2, hn::Mul(gradient, gradient));
    const Vector move = hn::Div(mean, hn::Add(hn::Sqrt(square), all(step.epsilon)));
    store(
        hn::NegMulAdd(move, all(step.rate), hn::Mul(load(row.weights + c), all(step.decay_factor))),
        row.weights + c);
  });
}

}  // namespace
}  // namespace gipfel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gipfel {

HWY_EXPORT(update_row);

void update_touched_rows(const AdamRow& first, std::span<LinePass::Table* const> parts,
                         size_t begin, size_t end, const AdamStep& step) {
  const int size = parts.front()->row_size;
  std::vector<float*> gradients;
  for (size_t row = begin; row < end; ++row) {
    const size_t start = row * size;
    gradients.clear();
    for (LinePass::Table* part : parts) {
      if (std::exchange(part->is_touched[row], 0) != 0)
        gradients.push_back(&part->gradients[start]);
    }
    if (gradients.empty()) continue;
    HWY_DYNAMIC_DISPATCH(update_row)(
        {first.weights + start, first.means + start, first.squares + start}, size, gradients, step);
  }
}

}  // namespace gipfel
#endif
