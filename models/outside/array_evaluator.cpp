#include "models/outside/array_evaluator.h"

#include <fmt/ranges.h>

#include <cmath>

#include "base/error.h"
#include "models/network/heads.h"

namespace gipfel {
namespace {

// A tanh in low precision can overshoot.
constexpr float kMaxValue = 1.01F;
// This limit leaves room for the move features' sum within a float.
constexpr float kMaxLogit = 1e30F;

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
                most == kMaxValue ? "from -1 to 1" : "finite and within 1e30");
  }
  return tensor.values.data();
}

// A linear head gives its values as a column, and a mask gives illegal actions -inf or the lowest
// float.
void accept_usual_forms(Tensors& outputs) {
  std::vector<int64_t>& shape = outputs.at(kValueName).shape;
  if (shape.size() == 2 && shape.back() == 1) shape.pop_back();
  for (float& logit : outputs.at(kActionLogitsName).values) logit = std::max(logit, -kMaxLogit);
}

void fill_in(std::span<Leaf* const> leaves, const Tensors& outputs, bool potentials) {
  const int64_t rows = std::ssize(leaves);
  const int actions = action_count(potentials);
  const int move_features = move_feature_count(potentials);
  const float* const values = checked(outputs, kValueName, {rows}, kMaxValue);
  const float* const logits = checked(outputs, kActionLogitsName, {rows, actions}, kMaxLogit);
  const float* const weights =
      outputs.contains(kMoveFeatureWeightsName)
          ? checked(outputs, kMoveFeatureWeightsName, {rows, move_features}, kMaxLogit)
          : nullptr;
  std::array<float, kStackOutputCount> row{};
  for (int64_t i = 0; i < rows; ++i) {
    for (int feature = 0; feature < move_features && weights != nullptr; ++feature)
      row[move_feature_output(feature)] = weights[i * move_features + feature];
    std::copy_n(logits + i * actions, kActionCount, &row[kActionOutputs]);
    std::copy_n(logits + i * actions + kActionCount, actions - kActionCount,
                &row[kMoreActionOutputs]);
    read_outputs(row.data(), *leaves[i]);
    leaves[i]->value = std::clamp(values[i], -1.0F, 1.0F);
  }
}

class ArrayEvaluator : public Evaluator {
 public:
  ArrayEvaluator(std::string name, ArrayFunction function, int batch, bool potentials,
                 float temperature)
      : name_(std::move(name)),
        function_(std::move(function)),
        batch_(batch),
        potentials_(potentials),
        temperature_(temperature) {}

  void evaluate(std::span<Leaf* const> leaves) const override {
    InputArrays inputs;
    inputs.board.reserve(leaves.size() * kSpotCount);
    inputs.counters.reserve(leaves.size() * kPlainCounters);
    for (const Leaf* leaf : leaves) {
      check_leaf(*leaf, potentials_);
      leaf->visit([&](const auto& turns) {
        inputs.add(turns.settled());
        if (potentials_) inputs.add_stacks(turns.settled());
      });
    }
    Tensors outputs = function_(std::move(inputs));
    accept_usual_forms(outputs);
    with_place(name_, [&] { fill_in(leaves, outputs, potentials_); });
    for (Leaf* leaf : leaves) leaf->temperature = temperature_;
  }

  int preferred_batch() const override { return batch_; }

 private:
  std::string name_;
  ArrayFunction function_;
  int batch_;
  bool potentials_;
  float temperature_;
};

}  // namespace

std::shared_ptr<const Evaluator> make_array_evaluator(std::string name, ArrayFunction function,
                                                      int batch, bool potentials,
                                                      float temperature) {
  return std::make_shared<ArrayEvaluator>(std::move(name), std::move(function), batch, potentials,
                                          temperature);
}

}  // namespace gipfel
