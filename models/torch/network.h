#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <memory>
#include <span>

#include "core/position.h"
#include "models/model.h"
#include "models/torch/device.h"

namespace gipfel {

// A network in LibTorch: the definition that training uses and that every other path must match.
class TorchNetwork {
 public:
  using Parameters = std::map<std::string, at::Tensor>;

  // `device` is a resolved one.
  TorchNetwork(const Model& model, Device device);
  virtual ~TorchNetwork() = default;

  // [positions, kTrainingOutputCount] in fp32 on the network's device, computed in `precision`.
  virtual at::Tensor forward(std::span<const Position> positions,
                             at::ScalarType precision) const = 0;

  const NetworkShape& shape() const { return shape_; }
  at::Device device() const { return device_; }
  const Parameters& parameters() const { return parameters_; }

 protected:
  const at::Tensor& parameter(const std::string& name) const { return parameters_.at(name); }
  at::Tensor linear(const std::string& name, const at::Tensor& inputs) const;
  at::Tensor indices_on_device(const std::vector<int64_t>& indices) const;

 private:
  NetworkShape shape_;
  at::Device device_;
  Parameters parameters_;
};

// Line patterns give each spot a vector, and gate those into one for each push. Dense layers over
// their sums give the value, and the queries that score them as actions.
class LineNetwork : public TorchNetwork {
 public:
  LineNetwork(const Model& model, Device device);

  at::Tensor forward(std::span<const Position> positions, at::ScalarType precision) const override;
  at::Tensor dense_layers(const at::Tensor& inputs, at::ScalarType precision) const;

 private:
  std::vector<std::string> layers_;
  at::Tensor lane_spots_;
  at::Tensor kind_members_;
};

// Pre-norm attention over the 37 spots and one summary token, with a learned bias for each offset.
class TransformerNetwork : public TorchNetwork {
 public:
  TransformerNetwork(const Model& model, Device device);

  at::Tensor forward(std::span<const Position> positions, at::ScalarType precision) const override;

 private:
  at::Tensor embed(std::span<const Position> positions) const;
  at::Tensor normalise(const std::string& name, const at::Tensor& tokens) const;
  at::Tensor attend(const std::string& block, const at::Tensor& tokens) const;

  at::Tensor offset_kinds_;
  at::Tensor action_sources_;
};

std::unique_ptr<TorchNetwork> make_torch_network(const Model& model, Device device);

at::Tensor to_torch(const Tensor& tensor, at::Device device);
Tensor from_torch(const at::Tensor& tensor);

}  // namespace gipfel
