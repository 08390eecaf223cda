#pragma once

#include "models/network/torch_network.h"

namespace gipfel {

// Pre-norm attention over the 37 spots and one summary token, with a learned bias for each offset.
class TransformerNetwork : public TorchNetwork {
 public:
  TransformerNetwork(const Model& model, Device device);

  at::Tensor forward(std::span<const AnyPosition> positions,
                     at::ScalarType precision) const override;

 private:
  at::Tensor embed(std::span<const AnyPosition> positions) const;
  at::Tensor normalise(const std::string& name, const at::Tensor& tokens) const;
  at::Tensor attend(const std::string& block, const at::Tensor& tokens) const;

  at::Tensor offset_kinds_;
  at::Tensor action_sources_;
};

}  // namespace gipfel
