#include "models/network/network_shape.h"

#include <algorithm>

#include "base/settings.h"
#include "base/text.h"
#include "models/network/family.h"

namespace gipfel {
namespace {

constexpr std::string_view kPotentialsWord = "potentials=true";

const NetworkSize* find_size(const NetworkFamily& family, std::string_view key) {
  const auto found = std::ranges::find(family.sizes, key, &NetworkSize::key);
  return found == family.sizes.end() ? nullptr : &*found;
}

// `type` may be read after a size, so the key takes any value that some family allows.
void declare_size(Schema& schema, NetworkShape& shape, const NetworkSize& first) {
  int min = first.min;
  int max = first.max;
  std::vector<std::string> help;
  for (const NetworkFamily* family : network_families()) {
    if (const NetworkSize* const size = find_size(*family, first.key)) {
      min = std::min(min, size->min);
      max = std::max(max, size->max);
      help.push_back(fmt::format("`{}`: {}", family->name, size->help));
    }
  }
  const std::string accepts = fmt::format("{} to {}", min, max);
  const auto read = [=, &shape, key = std::string(first.key)](const Value& value) {
    const int64_t number = parse_integer(scalar_text(value));
    if (number < min || number > max)
      throw Error("{} is out of range: it must be {}", in_quotes(value.text), accepts);
    shape.given_sizes[key] = static_cast<int>(number);
  };
  const auto write = [&shape, &first] {
    const NetworkSize* const own = find_size(shape.family(), first.key);
    return Value::scalar(std::to_string(shape[own != nullptr ? *own : first]));
  };
  Setting& setting = schema.custom(first.key, accepts, join(help, " "), read, write);
  setting.type = Setting::Type::kInteger;
  setting.range = {static_cast<double>(min), static_cast<double>(max)};
}

void check_sizes(const NetworkShape& shape) {
  const NetworkFamily& family = shape.family();
  for (const NetworkSize& size : family.sizes) {
    if (shape[size] < size.min || shape[size] > size.max)
      throw Error("{} must be {} to {} for {}", size.key, size.min, size.max, family.noun);
  }
  if (family.check_sizes != nullptr) family.check_sizes(shape);
}

}  // namespace

std::span<const NetworkFamily* const> network_families() {
#define GIPFEL_FAMILY(name) &name##_family(),
  static const std::array families{GIPFEL_NETWORK_FAMILIES(GIPFEL_FAMILY)};
#undef GIPFEL_FAMILY
  return families;
}

const NetworkFamily& NetworkShape::family() const { return *network_families()[type]; }

int NetworkShape::operator[](const NetworkSize& size) const {
  const auto found = given_sizes.find(size.key);
  return found == given_sizes.end() ? size.default_value : found->second;
}

bool NetworkShape::operator==(const NetworkShape& other) const {
  const auto is_same = [&](const NetworkSize& size) { return (*this)[size] == other[size]; };
  return type == other.type && potentials == other.potentials &&
         std::ranges::all_of(family().sizes, is_same);
}

void NetworkShape::declare(Schema& schema) {
  std::vector<std::string> names;
  for (const NetworkFamily* each : network_families()) names.push_back(each->name);
  schema.choice("type", type, names, "The network's family.");
  for (const NetworkFamily* each : network_families()) {
    for (const NetworkSize& size : each->sizes) {
      if (std::ranges::count(schema.settings(), size.key, &Setting::key) == 0)
        declare_size(schema, *this, size);
    }
  }
  schema.restrict(
      [this](const std::string& key) {
        return key == "type" || find_size(family(), key) != nullptr;
      },
      [this] { return family().noun; });
  schema.check([this] { check_sizes(*this); });
}

void check_potentials(const NetworkShape& shape) {
  if (!shape.potentials || shape.family().supports_potentials) return;
  std::vector<std::string> able;
  for (const NetworkFamily* family : network_families()) {
    if (family->supports_potentials) able.push_back(family->noun);
  }
  throw Error("only {} can learn games with potentials", join(able, " or "));
}

std::string shape_text(NetworkShape shape) {
  std::vector<std::string> words;
  for (const Value& item : Schema(shape).write().items) {
    const NetworkSize* const size = find_size(shape.family(), item.key);
    if (size == nullptr || !size->is_optional_part || shape[*size] > 0)
      words.push_back(item.key + "=" + item.text);
  }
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
  for (const NetworkSize& size : shape.family().sizes) {
    if (size.is_optional_part) shape.given_sizes.emplace(size.key, 0);
  }
  check_potentials(shape);
  return shape;
}

}  // namespace gipfel
