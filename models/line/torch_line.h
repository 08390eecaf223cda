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
  at::Tensor forward_quick(std::span<const AnyPosition> positions, at::ScalarType precision,
                           InputMeans* means) const override;
  at::Tensor dense_layers(std::span<const std::string> names, const at::Tensor& inputs,
                          at::ScalarType precision, InputMeans* means) const;

 private:
  // Sums the rows of `table` along the last of `sizes`. The row past the table is zeros.
  at::Tensor summed_rows(const at::Tensor& table, const std::vector<int64_t>& numbers,
                         at::IntArrayRef sizes) const;

  at::Tensor ray_spots_;
  at::Tensor kind_members_;
};

}  // namespace gipfel
