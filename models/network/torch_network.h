#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <memory>
#include <span>

#include "models/network/device.h"
#include "models/network/stack_inputs.h"
#include "models/network/weights.h"

namespace gipfel {

// A family's LibTorch network is its definition: training uses it, and every other back end must
// match it.
class TorchNetwork {
 public:
  using Parameters = std::map<std::string, at::Tensor>;
  // For each dense layer that the optimiser should centre, the mean of its inputs over a batch.
  using InputMeans = std::map<std::string, at::Tensor>;

  // `device` must be resolved. kCuda means the calling thread's current GPU, now and in `forward`.
  TorchNetwork(const Model& model, Device device);
  virtual ~TorchNetwork() = default;

  // Computes in `precision`, and returns [positions, output_count] in fp32 on the network's device.
  // `means` may be null.
  virtual at::Tensor forward(std::span<const AnyPosition> positions, at::ScalarType precision,
                             InputMeans* means) const = 0;

  // Returns the quick network's output as [positions, 1], or an undefined tensor if there is none.
  virtual at::Tensor forward_quick(std::span<const AnyPosition> /*positions*/,
                                   at::ScalarType /*precision*/, InputMeans* /*means*/) const {
    return {};
  }

  const NetworkShape& shape() const { return shape_; }
  at::Device device() const { return device_; }
  const Parameters& parameters() const { return parameters_; }

 protected:
  const at::Tensor& parameter(const std::string& name) const { return parameters_.at(name); }
  at::Tensor linear(const std::string& name, const at::Tensor& inputs,
                    InputMeans* means = nullptr) const;
  at::Tensor indices_on_device(const std::vector<int64_t>& indices) const;

 private:
  NetworkShape shape_;
  at::Device device_;
  Parameters parameters_;
};

at::Tensor to_torch(const Tensor& tensor, at::Device device);
Tensor from_torch(const at::Tensor& tensor);

}  // namespace gipfel
