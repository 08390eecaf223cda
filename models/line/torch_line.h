#pragma once

#include "models/network/torch_network.h"

namespace gipfel {

// Line patterns give each spot a vector, and gate those into one for each push. Dense layers over
// their sums give the value, and the queries that score them as actions.
class LineNetwork : public TorchNetwork {
 public:
  LineNetwork(const Model& model, Device device);

  at::Tensor forward(std::span<const AnyPosition> positions, at::ScalarType precision,
                     InputMeans* means) const override;
  at::Tensor dense_layers(const at::Tensor& inputs, at::ScalarType precision,
                          InputMeans* means) const;

 private:
  std::vector<std::string> layers_;
  at::Tensor ray_spots_;
  at::Tensor kind_members_;
};

}  // namespace gipfel
