#include "models/line/int8_evaluator.h"

#include <algorithm>
#include <cstdlib>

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
    std::array<LineFeatures, kInt8Batch> features;
    std::array<float, kInt8Batch * kStackOutputCount> outputs;
    const int stride = output_count(network_.potentials);
    while (!leaves.empty()) {
      const size_t batch = std::min<size_t>(leaves.size(), kInt8Batch);
      // Leaves with no turns need no queries, and the kernel leaves those out at a batch's end.
      std::array<Leaf*, kInt8Batch> sorted{};
      size_t front = 0;
      size_t back = batch;
      for (Leaf* const leaf : leaves.first(batch)) {
        check_leaf(*leaf, network_.potentials);
        leaf->visit([&](const auto& turns) {
          const size_t place = turns.size() > 0 ? front++ : --back;
          sorted[place] = leaf;
          features[place].set(turns.settled());
          if (turns.size() == 0) features[place].planes = 0;
        });
      }
      kernel_.run(network_, std::span(features).first(batch), outputs.data());
      for (size_t i = 0; i < batch; ++i)
        read_outputs(&outputs[i * stride], *sorted[i], temperature_);
      leaves = leaves.subspan(batch);
    }
  }

  int preferred_batch() const override { return kInt8Batch; }

 private:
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
