#include "models/outside/array_evaluator.h"

#include <fmt/ranges.h>

#include <cmath>

#include "base/error.h"
#include "models/network/heads.h"

namespace gipfel {
namespace {

// A tanh in low precision can overshoot.
constexpr float kMostValue = 1.01F;
// Leaves room for the facts' sum within a float.
constexpr float kMostLogit = 1e30F;

const float* checked(const Tensors& outputs, const char* name, const std::vector<int64_t>& shape,
                     float most) {
  const Tensor& tensor = outputs.at(name);
  if (tensor.shape != shape)
    throw Error("its output '{}' has the shape {}, and must have {}", name, tensor.shape, shape);
  const auto is_outside = [most](float number) { return !(std::abs(number) <= most); };
  // Counting vectorises, and searching does not.
  if (std::ranges::count_if(tensor.values, is_outside) > 0) {
    throw Error("its output '{}' holds {}, and must be {}", name,
                *std::ranges::find_if(tensor.values, is_outside),
                most == kMostValue ? "from -1 to 1" : "finite and within 1e30");
  }
  return tensor.values.data();
}

void fill_in(std::span<Leaf* const> leaves, const Tensors& outputs) {
  const int64_t rows = std::ssize(leaves);
  const float* const values = checked(outputs, kValueName, {rows}, kMostValue);
  const float* const logits = checked(outputs, kActionLogitsName, {rows, kActionCount}, kMostLogit);
  const float* const weights =
      outputs.contains(kFactWeightsName)
          ? checked(outputs, kFactWeightsName, {rows, kFactCount}, kMostLogit)
          : nullptr;
  std::array<float, kOutputCount> row{};
  for (int64_t i = 0; i < rows; ++i) {
    if (weights != nullptr) std::copy_n(weights + i * kFactCount, kFactCount, &row[kFactOutputs]);
    std::copy_n(logits + i * kActionCount, kActionCount, &row[kActionOutputs]);
    read_outputs(row.data(), *leaves[i]);
    leaves[i]->value = std::clamp(values[i], -1.0F, 1.0F);
  }
}

class ArrayEvaluator : public Evaluator {
 public:
  ArrayEvaluator(std::string name, ArrayFunction function, int batch)
      : name_(std::move(name)), function_(std::move(function)), batch_(batch) {}

  void evaluate(std::span<Leaf* const> leaves) const override {
    InputArrays inputs;
    inputs.board.reserve(leaves.size() * kSpotCount);
    inputs.counters.reserve(leaves.size() * kPlainCounters);
    for (const Leaf* leaf : leaves) inputs.add(leaf->turns.settled());
    const Tensors outputs = function_(std::move(inputs));
    with_place(name_, [&] { fill_in(leaves, outputs); });
  }

  int preferred_batch() const override { return batch_; }

 private:
  std::string name_;
  ArrayFunction function_;
  int batch_;
};

}  // namespace

std::shared_ptr<const Evaluator> make_array_evaluator(std::string name, ArrayFunction function,
                                                      int batch) {
  return std::make_shared<ArrayEvaluator>(std::move(name), std::move(function), batch);
}

}  // namespace gipfel
