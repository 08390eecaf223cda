#include "models/torch/torch_evaluator.h"

#include <c10/core/InferenceMode.h>

#include "base/settings.h"
#include "models/eigen_evaluator.h"
#include "models/heads.h"
#include "models/int8_evaluator.h"
#include "models/torch/network.h"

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
    for (size_t i = 0; i < leaves.size(); ++i) read_outputs(first + i * kOutputCount, *leaves[i]);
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

Device device_for(const NetworkShape& shape, Device wanted) {
  if (wanted == Device::kAuto && shape.type == NetworkType::kLine) return Device::kCpu;
  return resolve_device(wanted);
}

std::shared_ptr<const Evaluator> make_torch_evaluator(const Model& model, Device device) {
  return std::make_shared<TorchEvaluator>(model, device_for(model.shape, device));
}

void declare_inference(Schema& schema, Inference& inference) {
  schema.choice("inference", inference, {"auto", "int8", "eigen", "libtorch"},
                "How the network is run. `auto` is int8 for a `line` network on the CPU, and "
                "LibTorch otherwise.");
}

void check_inference(const NetworkShape& shape, Inference inference) {
  const bool native = inference == Inference::kInt8 || inference == Inference::kEigen;
  if (native && shape.type != NetworkType::kLine) {
    throw Error("a transformer runs only through LibTorch; set inference to auto");
  }
}

std::shared_ptr<const Evaluator> make_evaluator(const Model& model, Inference inference,
                                                Device device) {
  check_inference(model.shape, inference);
  if (inference == Inference::kAuto) {
    const bool native = model.shape.type == NetworkType::kLine && device != Device::kCuda;
    inference = native ? Inference::kInt8 : Inference::kTorch;
  }
  if (inference == Inference::kInt8) return make_int8_evaluator(model);
  if (inference == Inference::kEigen) return make_eigen_evaluator(model);
  return make_torch_evaluator(model, device);
}

}  // namespace gipfel
