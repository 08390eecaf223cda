#include "models/network/network_shape.h"

#include "base/settings.h"
#include "base/text.h"

namespace gipfel {
namespace {

constexpr std::string_view kPotentialsWord = "potentials=true";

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
  if (shape.potentials) words.emplace_back(kPotentialsWord);
  return join(words, " ");
}

NetworkShape parse_shape(const std::string& text) {
  NetworkShape shape;
  Value map = Value::map();
  for (const std::string_view word : split_words(text)) {
    const auto parts = split(word, '=');
    if (word == kPotentialsWord) {
      shape.potentials = true;
    } else {
      map.set(parts.front(), Value::scalar(std::string(parts.back())));
    }
  }
  Schema(shape).read(map);
  if (shape.potentials && shape.type != NetworkType::kLine)
    throw Error("only a line network has inputs for potentials");
  return shape;
}

}  // namespace gipfel
