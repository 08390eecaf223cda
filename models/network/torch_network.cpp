#include "models/network/torch_network.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/tensor.h>

namespace gipfel {

at::Tensor to_torch(const Tensor& tensor, at::Device device) {
  return at::tensor(at::ArrayRef<float>(tensor.values)).view(tensor.shape).to(device).detach();
}

Tensor from_torch(const at::Tensor& tensor) {
  const at::Tensor host = tensor.detach().to(at::kCPU).contiguous();
  const float* const first = host.data_ptr<float>();
  return {host.sizes().vec(), {first, first + host.numel()}};
}

TorchNetwork::TorchNetwork(const Model& model, Device device)
    : shape_(model.shape), device_(device == Device::kCuda ? at::kCUDA : at::kCPU) {
  keep_torch_on_this_thread();
  for (const auto& [name, tensor] : model.tensors) parameters_[name] = to_torch(tensor, device_);
}

at::Tensor TorchNetwork::linear(const std::string& name, const at::Tensor& inputs,
                                InputMeans* means) const {
  constexpr int kStride = 8;  // A sample of the batch gives a mean that is close enough.
  if (means != nullptr)
    (*means)[name] = inputs.detach().slice(0, 0, inputs.size(0), kStride).to(at::kFloat).mean(0);
  return at::linear(inputs, parameter(name + ".weight").to(inputs.scalar_type()),
                    parameter(name + ".bias").to(inputs.scalar_type()));
}

at::Tensor TorchNetwork::indices_on_device(const std::vector<int64_t>& indices) const {
  // Pinned memory is avoided: freeing it calls CUDA from a destructor, which aborts after an error.
  // CUDA has read memory that is not pinned by the time that the call returns.
  return at::tensor(at::ArrayRef<int64_t>(indices)).to(device_, at::kLong, /*non_blocking=*/true);
}

}  // namespace gipfel
