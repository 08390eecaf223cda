#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/embedding.h>
#include <ATen/ops/layer_norm.h>

#include <cmath>

#include "base/error.h"
#include "models/network/counters.h"
#include "models/network/family.h"
#include "models/network/plain_inputs.h"
#include "models/network/torch_network.h"
#include "models/transformer/shape.h"

namespace gipfel {
namespace {

// The transformer applies pre-norm attention to the 37 spots and one summary token, with a learned
// bias for each offset.
class TransformerNetwork : public TorchNetwork {
 public:
  TransformerNetwork(const Model& model, Device device);

  at::Tensor forward(std::span<const AnyPosition> positions, at::ScalarType precision,
                     InputMeans* /*means*/) const override;

 private:
  at::Tensor embed(std::span<const AnyPosition> positions) const;
  at::Tensor normalise(const std::string& name, const at::Tensor& tokens) const;
  at::Tensor attend(const std::string& block, const at::Tensor& tokens) const;

  at::Tensor offset_kinds_;
  at::Tensor action_sources_;
};

TransformerNetwork::TransformerNetwork(const Model& model, Device device)
    : TorchNetwork(model, device),
      offset_kinds_(indices_on_device(offset_kinds())),
      action_sources_(indices_on_device(action_sources())) {}

at::Tensor TransformerNetwork::embed(std::span<const AnyPosition> positions) const {
  std::vector<int64_t> states;
  std::vector<int64_t> counters;
  for (const AnyPosition& any : positions) {
    const auto& position = std::get<Position>(any);
    for (const int32_t state : PlainInputs(position).board) states.push_back(state);
    states.push_back(0);
    for (const uint16_t row : counter_rows(position)) counters.push_back(row);
  }
  const at::Tensor context =
      at::embedding(parameter("counters"), indices_on_device(counters).view({-1, kCounterCount}));
  return at::embedding(parameter("states"), indices_on_device(states).view({-1, kTokens})) +
         parameter("spots") + context.sum(1, /*keepdim=*/true);
}

at::Tensor TransformerNetwork::normalise(const std::string& name, const at::Tensor& tokens) const {
  return at::layer_norm(tokens, {shape()[kTransformerChannels]}, parameter(name + ".weight"),
                        parameter(name + ".bias"));
}

at::Tensor TransformerNetwork::attend(const std::string& block, const at::Tensor& tokens) const {
  const int64_t heads = shape()[kTransformerHeads];
  const int64_t size = shape()[kTransformerChannels] / heads;
  const auto qkv = linear(block + "qkv", tokens)
                       .view({-1, kTokens, 3, heads, size})
                       .permute({2, 0, 3, 1, 4})
                       .unbind(0);
  const at::Tensor bias = parameter(block + "offset_bias")
                              .index_select(1, offset_kinds_)
                              .view({heads, kTokens, kTokens})
                              .to(tokens.scalar_type());
  const at::Tensor scores =
      bias.add(qkv[0].matmul(qkv[1].transpose(2, 3)), 1 / std::sqrt(static_cast<double>(size)));
  return linear(block + "mix", scores.softmax(-1).matmul(qkv[2]).transpose(1, 2).flatten(2));
}

// The residual stream, the norms and the heads stay in fp32.
at::Tensor TransformerNetwork::forward(std::span<const AnyPosition> positions,
                                       at::ScalarType precision, InputMeans* /*means*/) const {
  at::Tensor tokens = embed(positions);
  for (int layer = 0; layer < shape()[kTransformerLayers]; ++layer) {
    const std::string block = fmt::format("blocks.{}.", layer);
    tokens = tokens + attend(block, normalise(block + "attention_norm", tokens).to(precision));
    const at::Tensor feed = normalise(block + "feed_norm", tokens).to(precision);
    tokens = tokens + linear(block + "down", linear(block + "up", feed).relu());
  }
  tokens = normalise("final_norm", tokens);
  const at::Tensor by_spot = linear("spot_head", tokens.slice(1, 0, kSpotCount)).flatten(1);
  const at::Tensor auxiliary = linear("foresight_head", tokens);
  return at::cat(
      {linear("summary_head", tokens.select(1, kSpotCount)),
       by_spot.index_select(1, action_sources_), auxiliary.select(2, 0).narrow(1, kSpotCount, 1),
       auxiliary.select(2, 1).narrow(1, 0, kSpotCount)},
      1);
}

}  // namespace

std::unique_ptr<TorchNetwork> transformer_torch_network(const Model& model, Device device) {
  return std::make_unique<TransformerNetwork>(model, device);
}

}  // namespace gipfel
