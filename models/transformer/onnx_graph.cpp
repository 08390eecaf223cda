#include <cmath>

#include "base/error.h"
#include "models/network/family.h"
#include "models/onnx/graph_builder.h"
#include "models/transformer/shape.h"

namespace gipfel {
namespace {

using Name = GraphBuilder::Name;

Name normalised(GraphBuilder& graph, const std::string& norm, const Name& tokens) {
  return graph.node("LayerNormalization",
                    {tokens, graph.weights(norm + ".weight"), graph.weights(norm + ".bias")});
}

Name attended(GraphBuilder& graph, const std::string& block, const Name& tokens) {
  const int64_t heads = graph.model().shape[kTransformerHeads];
  const int64_t channels = graph.model().shape[kTransformerChannels];
  const int64_t size = channels / heads;
  const Name qkv = graph.linear(block + "qkv", tokens);
  const auto part = [&](int number, const GraphBuilder::Sizes& order) {
    return graph.transposed(graph.reshaped(graph.sliced(qkv, 2, number * channels, channels),
                                           {0, kTokens, heads, size}),
                            order);
  };
  const Name products = graph.node("MatMul", {part(0, {0, 2, 1, 3}), part(1, {0, 2, 3, 1})});
  const Name bias = graph.gather(graph.weights(block + "offset_bias"),
                                 graph.integers({kTokens, kTokens}, offset_kinds()), 1);
  const Name scores = graph.add(
      graph.node("Mul", {products, graph.floats({}, {1 / std::sqrt(static_cast<float>(size))})}),
      bias);
  const Name mixed = graph.node("MatMul", {graph.node("Softmax", {scores}), part(2, {0, 2, 1, 3})});
  return graph.linear(
      block + "mix", graph.reshaped(graph.transposed(mixed, {0, 2, 1, 3}), {0, kTokens, channels}));
}

}  // namespace

Name transformer_onnx_graph(GraphBuilder& graph) {
  const Name summary_state =
      graph.node("Mul", {graph.sliced(kBoardInput, 1, 0, 1), graph.integers({}, {0})});
  const Name states =
      graph.gather(graph.weights("states"), graph.joined({kBoardInput, summary_state}, 1));
  const Name context =
      graph.summed(graph.gather(graph.weights("counters"), graph.counter_rows()), 1);
  Name tokens =
      graph.add(graph.add(states, graph.weights("spots")), graph.reshaped(context, {0, 1, -1}));
  for (int layer = 0; layer < graph.model().shape[kTransformerLayers]; ++layer) {
    const std::string block = fmt::format("blocks.{}.", layer);
    const Name attention =
        attended(graph, block, normalised(graph, block + "attention_norm", tokens));
    tokens = graph.add(tokens, attention);
    const Name raised =
        graph.relu(graph.linear(block + "up", normalised(graph, block + "feed_norm", tokens)));
    const Name lowered = graph.linear(block + "down", raised);
    tokens = graph.add(tokens, lowered);
  }
  tokens = normalised(graph, "final_norm", tokens);
  const Name summary =
      graph.linear("summary_head", graph.reshaped(graph.sliced(tokens, 1, kSpotCount, 1), {0, -1}));
  const Name by_spot =
      graph.reshaped(graph.linear("spot_head", graph.sliced(tokens, 1, 0, kSpotCount)), {0, -1});
  return graph.joined(
      {summary, graph.gather(by_spot, graph.integers({kActionCount}, action_sources()), 1)}, 1);
}

}  // namespace gipfel
