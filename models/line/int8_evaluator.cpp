#include "models/line/int8_evaluator.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "models/network/family.h"

namespace gipfel {
namespace {

class Int8Evaluator : public Evaluator {
 public:
  Int8Evaluator(const Model& model, Int8Kernel kernel)
      : network_(quantise(model)),
        kernel_(std::move(kernel)),
        temperature_(model.policy_temperature) {}

  void evaluate(std::span<Leaf* const> leaves) const override {
    Pending main;
    Pending quick;
    for (Leaf* const leaf : leaves) {
      check_leaf(*leaf, network_.potentials);
      leaf->has_quick_value = network_.quick.width > 0;
      const bool needs_turns = leaf->visit([](const auto& turns) { return turns.size() > 0; });
      if (!needs_turns && leaf->has_quick_value) {
        quick.leaves[quick.count++] = leaf;
        if (quick.count == kInt8Batch) run_quick(quick.take());
      } else {
        main.leaves[main.count++] = leaf;
        if (main.count == kInt8Batch) run_main(main.take());
      }
    }
    if (quick.count > 0) run_quick(quick.take());
    if (main.count > 0) run_main(main.take());
  }

  int preferred_batch() const override { return kInt8Batch; }

 private:
  struct Pending {
    std::array<Leaf*, kInt8Batch> leaves;
    size_t count = 0;

    std::span<Leaf* const> take() { return {leaves.data(), std::exchange(count, 0)}; }
  };

  void run_main(std::span<Leaf* const> leaves) const {
    std::array<LineFeatures, kInt8Batch> features;
    // Leaves with no turns need no queries, and the kernel leaves those out at a batch's end.
    std::array<Leaf*, kInt8Batch> sorted{};
    size_t front = 0;
    size_t back = leaves.size();
    for (Leaf* const leaf : leaves) {
      leaf->visit([&](const auto& turns) {
        const size_t place = turns.size() > 0 ? front++ : --back;
        sorted[place] = leaf;
        features[place].set(turns.settled());
        if (turns.size() == 0) features[place].planes = 0;
      });
    }
    std::array<float, kInt8Batch * kStackOutputCount> outputs;
    kernel_.run(network_, std::span(features).first(leaves.size()), outputs.data());
    for (size_t i = 0; i < leaves.size(); ++i)
      read_outputs(&outputs[i * output_count(network_.potentials)], *sorted[i], temperature_);
  }

  void run_quick(std::span<Leaf* const> leaves) const {
    std::array<LineFeatures, kInt8Batch> features;
    for (size_t i = 0; i < leaves.size(); ++i)
      leaves[i]->visit([&](const auto& turns) { features[i].set(turns.settled()); });
    std::array<float, kInt8Batch> outputs;
    kernel_.run_quick(network_.quick, std::span(features).first(leaves.size()), outputs.data());
    for (size_t i = 0; i < leaves.size(); ++i) leaves[i]->value = portable_tanh(outputs[i]);
  }

  Int8Network network_;
  Int8Kernel kernel_;
  float temperature_;
};

}  // namespace

Int8Kernel default_int8_kernel() {
  const char* const wanted = std::getenv("GIPFEL_KERNEL");
  for (const Int8Kernel& kernel : int8_kernels()) {
    if (wanted == nullptr || kernel.name == wanted) return kernel;
  }
  throw Error("GIPFEL_KERNEL: this CPU has no kernel called {}",
              in_quotes(wanted == nullptr ? "" : wanted));
}

std::shared_ptr<const Evaluator> make_int8_evaluator(const Model& model, const Int8Kernel& kernel) {
  if (&model.shape.family() != &line_family())
    throw Error("the line network's kernels cannot run {}", model.shape.family().noun);
  return std::make_shared<Int8Evaluator>(model, kernel);
}

}  // namespace gipfel
