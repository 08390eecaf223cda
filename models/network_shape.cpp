#include "models/network_shape.h"

#include <cmath>

#include "base/settings.h"
#include "base/text.h"
#include "models/line_layout.h"
#include "models/plain_inputs.h"

namespace gipfel {
namespace {

using Specs = std::vector<TensorSpec>;

void add_linear(Specs& specs, const std::string& name, int outputs, int inputs, float gain) {
  specs.push_back(
      {name + ".weight", {outputs, inputs}, 0, gain / std::sqrt(static_cast<float>(inputs))});
  specs.push_back({name + ".bias", {outputs}});
}

void add_norm(Specs& specs, const std::string& name, int channels) {
  specs.push_back({name + ".weight", {channels}, 1});
  specs.push_back({name + ".bias", {channels}});
}

Specs line_specs(const NetworkShape& shape) {
  Specs specs{{"patterns", {kPatternRows, kSlots, shape.width}, 0, 0.05F},
              {"marks", {kMarkRows, shape.width}, 0, 0.02F},
              {"counters", {kCounterRows, kCounterWidth}, 0, 0.1F}};
  const auto names = line_layer_names(shape);
  add_linear(specs, names.front(), shape.hidden, dense_inputs(shape.width), 1);
  for (int i = 1; i <= shape.residual_layers; ++i) {
    add_linear(specs, names[i], shape.hidden, shape.hidden, 0.5F);
  }
  add_linear(specs, names.back(), dense_outputs(shape.width), shape.hidden, 0.1F);
  return specs;
}

Specs transformer_specs(const NetworkShape& shape) {
  const int channels = shape.channels;
  Specs specs{{"states", {kSpotStates, channels}, 0, 0.5F},
              {"spots", {kSpotCount + 1, channels}, 0, 0.3F},
              {"counters", {kCounterRows, channels}, 0, 0.05F}};
  for (int i = 0; i < shape.layers; ++i) {
    const std::string block = fmt::format("blocks.{}.", i);
    add_norm(specs, block + "attention_norm", channels);
    add_linear(specs, block + "qkv", 3 * channels, channels, 1);
    specs.push_back({block + "offset_bias", {shape.heads, kOffsetKinds}, 0, 1});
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

}  // namespace

void NetworkShape::declare(Schema& schema) {
  schema.choice("type", type, {"line", "transformer"}, "The network's family.");
  schema.number("width", width, {kWidthMultiple, kMaxWidth},
                "`line`: the numbers that it keeps for each spot and each push, a multiple of 32.");
  schema.number("hidden", hidden, {kWidthMultiple, kMaxHidden},
                "`line`: the size of the dense layers, a multiple of 32.");
  schema.number("residual_layers", residual_layers, {0, 16}, "`line`: how many residual layers.");
  schema.number("channels", channels, {8, 1024}, "`transformer`: the size of each spot's state.");
  schema.number("layers", layers, {1, 32}, "`transformer`: how many blocks.");
  schema.number("heads", heads, {1, 32},
                "`transformer`: attention heads; they must divide `channels`.");
  schema.restrict(
      [this](const std::string& key) {
        const bool of_line = key == "width" || key == "hidden" || key == "residual_layers";
        return key == "type" || of_line == (type == NetworkType::kLine);
      },
      [this] { return type == NetworkType::kLine ? "a line network" : "a transformer"; });
  schema.check([this] {
    if (width % kWidthMultiple != 0 || hidden % kWidthMultiple != 0) {
      throw Error("width and hidden must be multiples of {}", kWidthMultiple);
    }
    if (channels % heads != 0) throw Error("heads must divide channels");
  });
}

std::string shape_text(NetworkShape shape) {
  std::vector<std::string> words;
  for (const Value& item : Schema(shape).write().items) words.push_back(item.key + "=" + item.text);
  return join(words, " ");
}

NetworkShape parse_shape(const std::string& text) {
  Value map = Value::map();
  for (const std::string_view word : split_words(text)) {
    const auto parts = split(word, '=');
    map.set(parts.front(), Value::scalar(std::string(parts.back())));
  }
  NetworkShape shape;
  Schema(shape).read(map);
  return shape;
}

std::vector<TensorSpec> tensor_specs(const NetworkShape& shape) {
  return shape.type == NetworkType::kLine ? line_specs(shape) : transformer_specs(shape);
}

std::vector<std::string> line_layer_names(const NetworkShape& shape) {
  std::vector<std::string> names{"hidden"};
  for (int i = 0; i < shape.residual_layers; ++i) names.push_back(fmt::format("residual.{}", i));
  names.emplace_back("heads");
  return names;
}

}  // namespace gipfel
