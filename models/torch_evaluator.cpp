#include "models/torch_evaluator.h"

#include <c10/core/DeviceGuard.h>
#include <c10/core/InferenceMode.h>
#include <c10/core/StreamGuard.h>

#include "models/network/batch_server.h"
#include "models/network/heads.h"
#include "models/network/torch_network.h"

namespace gipfel {
namespace {

constexpr int kGpuBatch = 512;

at::Tensor outputs_for(const TorchNetwork& network, std::span<Leaf* const> leaves,
                       at::ScalarType precision) {
  keep_torch_on_this_thread();
  std::vector<AnyPosition> positions;
  positions.reserve(leaves.size());
  for (const Leaf* leaf : leaves) {
    check_leaf(*leaf, network.shape().potentials);
    leaf->visit([&](const auto& turns) { positions.emplace_back(turns.settled()); });
  }
  return network.forward(positions, precision, nullptr).contiguous();
}

void fill_in(std::span<Leaf* const> leaves, const at::Tensor& outputs, float temperature) {
  const float* const first = outputs.data_ptr<float>();
  for (size_t i = 0; i < leaves.size(); ++i)
    read_outputs(first + i * outputs.size(1), *leaves[i], temperature);
}

class CpuEvaluator : public Evaluator {
 public:
  explicit CpuEvaluator(const Model& model)
      : network_(make_torch_network(model, Device::kCpu)), temperature_(model.policy_temperature) {}

  void evaluate(std::span<Leaf* const> leaves) const override {
    const c10::InferenceMode no_gradients;
    fill_in(leaves, outputs_for(*network_, leaves, at::kFloat), temperature_);
  }
  int preferred_batch() const override { return 32; }

 private:
  std::unique_ptr<TorchNetwork> network_;
  float temperature_;
};

// Runs a copy of the network on one GPU, for the batch server's threads.
class GpuEvaluator : public Evaluator {
 public:
  GpuEvaluator(const Model& model, int gpu)
      : gpu_(at::kCUDA, static_cast<at::DeviceIndex>(gpu)), temperature_(model.policy_temperature) {
    const c10::DeviceGuard on_gpu(gpu_);
    network_ = make_torch_network(model, Device::kCuda);
    c10::impl::VirtualGuardImpl(at::kCUDA).getStream(gpu_).synchronize();
    if (const int generation = gpu_generation(gpu);
        model.shape.family().prefers_gpu && generation >= kFirstWithFp16)
      precision_ = generation >= kFirstWithBf16 ? at::kBFloat16 : at::kHalf;
  }

  void evaluate(std::span<Leaf* const> leaves) const override {
    thread_local const c10::Stream stream = new_stream();  // A server's thread keeps to one GPU.
    const c10::StreamGuard on_stream(stream);
    const c10::InferenceMode no_gradients;
    // The copy waits for this stream alone.
    fill_in(leaves, outputs_for(*network_, leaves, precision_).cpu(), temperature_);
  }
  int preferred_batch() const override { return kGpuBatch; }

 private:
  // A stream from the pool does not wait for the default stream, which the learner uses.
  c10::Stream new_stream() const {
    return c10::impl::VirtualGuardImpl(at::kCUDA).getStreamFromGlobalPool(gpu_);
  }

  at::Device gpu_;
  float temperature_;
  at::ScalarType precision_ = at::kFloat;
  std::unique_ptr<TorchNetwork> network_;
};

}  // namespace

std::unique_ptr<TorchNetwork> make_torch_network(const Model& model, Device device) {
#define GIPFEL_FAMILY(name) name##_torch_network,
  constexpr std::array kByFamily{GIPFEL_NETWORK_FAMILIES(GIPFEL_FAMILY)};
#undef GIPFEL_FAMILY
  return kByFamily[model.shape.type](model, device);
}

std::shared_ptr<const Evaluator> make_torch_evaluator(const Model& model, Device device) {
  if (device != Device::kCuda) return std::make_shared<CpuEvaluator>(model);
  Replicas replicas(gpu_count());
  for (int gpu = 0; auto& replica : replicas)
    replica = std::make_shared<GpuEvaluator>(model, gpu++);
  return make_served_evaluator(gpu_server(), std::move(replicas));
}

std::shared_ptr<BatchServer> gpu_server() {
  static std::mutex mutex;
  static std::weak_ptr<BatchServer> running;
  const std::lock_guard lock(mutex);
  auto server = running.lock();
  if (!server) running = server = std::make_shared<BatchServer>(gpu_count(), kGpuBatch);
  return server;
}

std::vector<float> torch_outputs(const Model& model, const AnyPosition& position) {
  return from_torch(
             make_torch_network(model, Device::kCpu)->forward({&position, 1}, at::kFloat, nullptr))
      .values;
}

}  // namespace gipfel
