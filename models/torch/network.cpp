#include "models/torch/network.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/embedding_bag.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/tensor.h>

#include "models/features.h"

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

at::Tensor TorchNetwork::linear(const std::string& name, const at::Tensor& inputs) const {
  return at::linear(inputs, parameter(name + ".weight").to(inputs.scalar_type()),
                    parameter(name + ".bias").to(inputs.scalar_type()));
}

at::Tensor TorchNetwork::indices_on_device(const std::vector<int64_t>& indices) const {
  return at::tensor(at::ArrayRef<int64_t>(indices)).to(device_);
}

LineNetwork::LineNetwork(const Model& model, Device device)
    : TorchNetwork(model, device), layers_(line_layer_names(model.shape)) {}

at::Tensor LineNetwork::forward(std::span<const Position> positions,
                                at::ScalarType precision) const {
  std::vector<int64_t> rows;
  std::vector<int64_t> starts;
  rows.reserve(positions.size() * 2 * kLineCount);
  for (const Position& position : positions) {
    const LineFeatures features(position);
    starts.push_back(static_cast<int64_t>(rows.size()));
    rows.insert(rows.end(), features.rows().begin(), features.rows().end());
  }
  const auto bags =
      at::embedding_bag(parameter("table"), indices_on_device(rows), indices_on_device(starts));
  return forward_from_sums(std::get<0>(bags), precision);
}

at::Tensor LineNetwork::forward_from_sums(const at::Tensor& sums, at::ScalarType precision) const {
  at::Tensor hidden = linear(layers_.front(), sums.to(precision).relu()).relu_();
  for (size_t i = 1; i + 1 < layers_.size(); ++i)
    hidden = hidden + linear(layers_[i], hidden).relu_();
  return linear(layers_.back(), hidden).to(at::kFloat);
}

std::unique_ptr<TorchNetwork> make_torch_network(const Model& model, Device device) {
  if (model.shape.type == NetworkType::kLine) return std::make_unique<LineNetwork>(model, device);
  return std::make_unique<TransformerNetwork>(model, device);
}

}  // namespace gipfel
