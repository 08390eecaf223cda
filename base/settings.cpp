#include "base/settings.h"

#include <algorithm>

#include "base/text.h"

namespace gipfel {
namespace {

std::string bound_text(Setting::Type type, double bound) {
  if (type == Setting::Type::kDuration) return duration_text(bound);
  if (type == Setting::Type::kInteger && bound <= 1e6)
    return fmt::to_string(static_cast<int64_t>(bound));
  std::string text = real_text(bound);
  if (const size_t plus = text.find("e+"); plus != std::string::npos) {
    text.erase(plus + 1, text[plus + 2] == '0' ? 2 : 1);
  }
  return text;
}

double parse_as(Setting::Type type, const std::string& text) {
  if (type == Setting::Type::kDuration) return parse_duration(text);
  if (type == Setting::Type::kInteger) return static_cast<double>(parse_integer(text));
  return parse_real(text);
}

template <typename Work>
void placing_errors(const Value& value, const Work& work) {
  try {
    work();
  } catch (const PlacedError&) {
    throw;
  } catch (const Error& error) {
    throw PlacedError(value, error.what());
  }
}

}  // namespace

PlacedError::PlacedError(const Value& at, const std::string& cause)
    : Error("{}{}{}{}{}", at.place, at.place.empty() ? "" : ": ", printable(at.key.substr(0, 80)),
            at.key.empty() ? "" : ": ", cause) {}

const std::string& scalar_text(const Value& value) {
  if (value.is_list()) throw Error("expected one value, not a list");
  if (value.is_map()) throw Error("expected one value, not a map");
  if (!value.is_scalar()) throw Error("the value is missing");
  return value.text;
}

std::string plain_text(const Value& value) {
  if (value.is_scalar()) return value.text;
  std::vector<std::string> items;
  items.reserve(value.items.size());
  for (const Value& item : value.items) {
    items.push_back(value.is_map() ? fmt::format("{}: {}", item.key, plain_text(item))
                                   : plain_text(item));
  }
  return fmt::format("{}{}{}", value.is_map() ? '{' : '[', join(items, ", "),
                     value.is_map() ? '}' : ']');
}

Setting& Schema::custom(Text key, Text accepts, Text help, std::function<void(const Value&)> read,
                        std::function<Value()> write) {
  Setting& setting = settings_.emplace_back();
  setting.key = key;
  setting.accepts = accepts;
  setting.help = help;
  setting.read = std::move(read);
  setting.write = std::move(write);
  return setting;
}

void Schema::add_number(Text key, Setting::Type type, Range range, Text help, Assign assign,
                        std::function<std::string()> show) {
  const std::string accepts = bound_text(type, range.min) + " to " + bound_text(type, range.max);
  Setting& setting = custom(
      key, accepts, help,
      [type, range, accepts, assign = std::move(assign)](const Value& value) {
        const double number = parse_as(type, scalar_text(value));
        if (number < range.min || number > range.max) {
          throw Error("{} is out of range: it must be {}", in_quotes(value.text), accepts);
        }
        assign(value.text);
      },
      [show = std::move(show)] { return Value::scalar(show()); });
  setting.type = type;
  setting.range = range;
}

void Schema::duration(Text key, double& seconds, Range range, Text help) {
  add_number(
      key, Setting::Type::kDuration, range, help,
      [&seconds](const std::string& text) { seconds = parse_duration(text); },
      [&seconds] { return duration_text(seconds); });
}

void Schema::flag(Text key, bool& field, Text help) {
  const auto read = [&field](const Value& value) {
    const std::string word = to_lower(scalar_text(value));
    const bool yes = word == "true" || word == "yes" || word == "on";
    if (!yes && word != "false" && word != "no" && word != "off") {
      throw Error("expected true or false, not {}", in_quotes(value.text));
    }
    field = yes;
  };
  const auto write = [&field] { return Value::scalar(field ? "true" : "false"); };
  custom(key, "true or false", help, read, write).type = Setting::Type::kFlag;
}

void Schema::text(Text key, std::string& field, Text help) {
  const auto read = [&field](const Value& value) { field = scalar_text(value); };
  const auto write = [&field] { return Value::scalar(field); };
  custom(key, "text", help, read, write).type = Setting::Type::kText;
}

void Schema::map(Text key, Value& field, Text help) {
  const auto read = [&field](const Value& value) {
    if (!value.is_map()) throw Error("expected a map");
    field = value;
  };
  custom(key, "a map", help, read, [&field] { return field; });
}

void Schema::texts(Text key, std::vector<std::string>& field, Text help) {
  const auto read = [&field](const Value& value) {
    field.clear();
    if (!value.is_list()) field.push_back(scalar_text(value));
    for (const Value& item : value.items) field.push_back(scalar_text(item));
  };
  const auto write = [&field] {
    Value list = Value::list();
    for (const std::string& item : field) list.items.push_back(Value::scalar(item));
    return list;
  };
  custom(key, "a list of texts", help, read, write);
}

void Schema::add_choice(Text key, std::vector<std::string> names, Text help,
                        std::function<void(size_t)> assign, std::function<size_t()> index) {
  const auto read = [names, assign = std::move(assign)](const Value& value) {
    const auto found = std::ranges::find(names, to_lower(scalar_text(value)));
    if (found == names.end())
      throw Error("{} is not one of {}", in_quotes(value.text), join(names, ", "));
    assign(static_cast<size_t>(found - names.begin()));
  };
  const auto write = [names, index = std::move(index)] { return Value::scalar(names[index()]); };
  Setting& setting = custom(key, join(names, ", "), help, read, write);
  setting.type = Setting::Type::kChoice;
  setting.choices = std::move(names);
}

void Schema::add_section(Text key, Schema fields, Text help) {
  const auto shared = std::make_shared<Schema>(std::move(fields));
  Setting& setting = custom(
      key, "a map", help, [shared](const Value& value) { shared->read(value); },
      [shared] { return shared->write(); });
  setting.type = Setting::Type::kSection;
  setting.fields = shared;
}

void Schema::restrict(std::function<bool(const std::string&)> applies,
                      std::function<std::string()> to) {
  applies_ = std::move(applies);
  restricted_to_ = std::move(to);
}

void Schema::read(const Value& map) const {
  if (!map.text.empty() && !shorthand_.empty()) {
    placing_errors(map, [&] { at(shorthand_).read(Value::scalar(map.text)); });
  } else if (map.is_scalar() || map.is_list() || !map.text.empty()) {
    throw PlacedError(map,
                      fmt::format("expected a map, with keys such as {}", settings_.front().key));
  }
  for (const Value& item : map.items) {
    const auto found = std::ranges::find(settings_, item.key, &Setting::key);
    if (found == settings_.end()) throw PlacedError(item, unknown_key_message(item.key));
    placing_errors(item, [&] { found->read(item); });
  }
  for (const Value& item : map.items) {
    if (applies_ && !applies_(item.key)) {
      throw PlacedError(item, fmt::format("the key does not apply to {}", restricted_to_()));
    }
  }
  for (const auto& rule : checks_) placing_errors(map, rule);
}

Value Schema::write() const {
  Value map = Value::map();
  for (const Setting& setting : settings_) {
    if (!applies_ || applies_(setting.key)) map.set(setting.key, setting.write());
  }
  return map;
}

const Setting& Schema::at(Text path) const {
  const size_t dot = path.find('.');
  const auto found = std::ranges::find(settings_, path.substr(0, dot), &Setting::key);
  if (found != settings_.end()) {
    if (dot == Text::npos) return *found;
    if (found->type == Setting::Type::kSection) return found->fields->at(path.substr(dot + 1));
  }
  throw Error("{}: {}", in_quotes(path), unknown_key_message(path));
}

void Schema::collect_paths(const std::string& prefix, std::vector<std::string>& paths) const {
  for (const Setting& setting : settings_) paths.push_back(prefix + setting.key);
  for (const Setting& setting : settings_) {
    if (setting.type == Setting::Type::kSection) {
      setting.fields->collect_paths(prefix + setting.key + ".", paths);
    }
  }
}

std::string Schema::unknown_key_message(Text key) const {
  std::vector<std::string> paths;
  collect_paths("", paths);
  // A valid key at the wrong depth is a likelier slip than a misspelling of another.
  const auto deeper = std::ranges::find_if(
      paths, [&](const std::string& path) { return path.ends_with(fmt::format(".{}", key)); });
  const std::string nearest = deeper != paths.end() ? *deeper : nearest_word(key, paths);
  if (nearest == key) return "unknown key; write each part of a dotted path as a map of its own";
  return fmt::format("unknown key; the nearest valid key is '{}'", nearest);
}

}  // namespace gipfel
