#include "models/network/family.h"

#include <fmt/format.h>

#include "models/network/counters.h"
#include "models/network/plain_inputs.h"
#include "models/transformer/shape.h"

namespace gipfel {
namespace {

void add_norm(TensorSpecs& specs, const std::string& name, int channels) {
  specs.push_back({name + ".weight", {channels}, 1});
  specs.push_back({name + ".bias", {channels}});
}

TensorSpecs transformer_specs(const NetworkShape& shape) {
  const int channels = shape[kTransformerChannels];
  TensorSpecs specs{{"states", {kSpotStates, channels}, 0, 0.5F},
                    {"spots", {kSpotCount + 1, channels}, 0, 0.3F},
                    {"counters", {kCounterRows, channels}, 0, 0.05F}};
  for (int i = 0; i < shape[kTransformerLayers]; ++i) {
    const std::string block = fmt::format("blocks.{}.", i);
    add_norm(specs, block + "attention_norm", channels);
    add_linear(specs, block + "qkv", 3 * channels, channels, 1);
    specs.push_back({block + "offset_bias", {shape[kTransformerHeads], kOffsetKinds}, 0, 1});
    add_linear(specs, block + "mix", channels, channels, 0.5F);
    add_norm(specs, block + "feed_norm", channels);
    add_linear(specs, block + "up", 2 * channels, channels, 1);
    add_linear(specs, block + "down", channels, 2 * channels, 0.5F);
  }
  add_norm(specs, "final_norm", channels);
  add_linear(specs, "spot_head", kOutputsPerSpot, channels, 0.1F);
  add_linear(specs, "foresight_head", 2, channels, 0.1F);
  add_linear(specs, "summary_head", kActionOutputs, channels, 0.1F);
  return specs;
}

void check_transformer_sizes(const NetworkShape& shape) {
  if (shape[kTransformerChannels] % shape[kTransformerHeads] != 0)
    throw Error("heads must divide channels");
}

}  // namespace

const NetworkFamily& transformer_family() {
  static const NetworkFamily family{
      .name = "transformer",
      .noun = "a transformer",
      .sizes = {kTransformerChannels, kTransformerLayers, kTransformerHeads},
      .check_sizes = check_transformer_sizes,
      .tensor_specs = transformer_specs,
      .prefers_gpu = true,
      .simulations_per_second = 5e3};
  return family;
}

}  // namespace gipfel
