#include "models/torch_evaluator.h"

#include <c10/core/InferenceMode.h>

#include "models/line/torch_line.h"
#include "models/network/heads.h"
#include "models/transformer/torch_transformer.h"

namespace gipfel {
namespace {

class TorchEvaluator : public Evaluator {
 public:
  TorchEvaluator(const Model& model, Device device) : network_(make_torch_network(model, device)) {}

  void evaluate(std::span<Leaf* const> leaves) const override {
    keep_torch_on_this_thread();
    const c10::InferenceMode no_gradients;
    std::vector<Position> positions;
    positions.reserve(leaves.size());
    for (const Leaf* leaf : leaves) positions.push_back(leaf->turns.settled());
    const auto precision = on_gpu() && !is_line() ? at::kBFloat16 : at::kFloat;
    const at::Tensor outputs = network_->forward(positions, precision).to(at::kCPU).contiguous();
    const float* const first = outputs.data_ptr<float>();
    for (size_t i = 0; i < leaves.size(); ++i)
      read_outputs(first + i * kTrainingOutputCount, *leaves[i]);
  }

  int preferred_batch() const override {
    if (on_gpu()) return 512;
    return 32;
  }

 private:
  bool on_gpu() const { return network_->device().is_cuda(); }
  bool is_line() const { return network_->shape().type == NetworkType::kLine; }

  std::unique_ptr<TorchNetwork> network_;
};

}  // namespace

std::unique_ptr<TorchNetwork> make_torch_network(const Model& model, Device device) {
  if (model.shape.type == NetworkType::kLine) return std::make_unique<LineNetwork>(model, device);
  return std::make_unique<TransformerNetwork>(model, device);
}

std::shared_ptr<const Evaluator> make_torch_evaluator(const Model& model, Device device) {
  return std::make_shared<TorchEvaluator>(model, device);
}

std::vector<float> torch_outputs(const Model& model, const Position& position) {
  return from_torch(make_torch_network(model, Device::kCpu)
                        ->forward({&position, 1}, at::kFloat)
                        .narrow(1, 0, kOutputCount))
      .values;
}

}  // namespace gipfel
