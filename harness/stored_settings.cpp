#include "harness/stored_settings.h"

#include <algorithm>

#include "base/text.h"
#include "harness/yaml/yaml.h"

namespace gipfel {

// A new key needs a row here if its default is not what runs did before there was such a key.
const std::vector<FormerValue>& former_values() {
  static const std::vector<FormerValue> values{
      {"puct.run_share", "0"}, {"puct.batch", "1"}, {"varied_turns", "0"}};
  return values;
}

namespace {

// Choices such as a player's type decide which keys apply. This drops those that do not, of the
// items from `first` on.
void drop_inapplicable(Value& map, size_t first, const Schema& schema) {
  for (const Setting& setting : schema.settings()) {
    const Value* const item = map.find(setting.key);
    if (item != nullptr && std::ranges::count(setting.choices, to_lower(item->text)) > 0)
      setting.read(*item);
  }
  const Value applicable = schema.write();
  const auto is_out = [&](const Value& item) { return applicable.find(item.key) == nullptr; };
  map.items.erase(
      std::remove_if(map.items.begin() + static_cast<ptrdiff_t>(first), map.items.end(), is_out),
      map.items.end());
}

void add_former_values(Value& value, const Schema& schema, const std::string& path,
                       const std::vector<FormerValue>& former) {
  if (value.is_list()) {
    for (Value& item : value.items) add_former_values(item, schema, path, former);
  }
  if (!value.is_map() || value.items.empty()) return;
  const size_t stored = value.items.size();
  for (const Setting& setting : schema.settings()) {
    const std::string below = path + '.' + setting.key;
    if (value.find(setting.key) != nullptr) {
      if (setting.fields)
        add_former_values(value.entry(setting.key), *setting.fields, below, former);
      continue;
    }
    for (const auto& [key, yaml] : former) {
      if (below.ends_with('.' + key)) value.set(setting.key, parse_yaml(yaml, value.place));
    }
  }
  drop_inapplicable(value, stored, schema);
}

void fill_setting(Value& value, const Value& base, const Setting& setting) {
  if (value.is_list()) {
    if (!base.is_list() || base.items.size() != value.items.size()) return;
    for (size_t i = 0; i < value.items.size(); ++i)
      fill_settings(value.items[i], base.items[i], *setting.fields);
    return;
  }
  const bool is_no_player =
      setting.type != Setting::Type::kSection && value.items.empty() && value.text.empty();
  if (!is_no_player) fill_settings(value, base, *setting.fields);
}

}  // namespace

Value load_stored_settings(const Path& path, const Schema& schema,
                           const std::vector<FormerValue>& former) {
  Value stored = load_yaml_file(path);
  add_former_values(stored, schema, "", former);
  return stored;
}

void fill_settings(Value& map, const Value& base, const Schema& schema) {
  if (map.is_list() || !base.is_map() || base.items.empty()) return;
  // A shorthand stands for the first key. If that differs, this is another thing than `base`.
  if (!map.text.empty() && to_lower(map.text) != to_lower(base.items.front().text)) return;
  map.shape = Value::Shape::kMap;
  const size_t given = map.items.size();
  for (const Setting& setting : schema.settings()) {
    const Value* const kept = base.find(setting.key);
    if (kept == nullptr) continue;
    if (map.find(setting.key) == nullptr) {
      map.items.push_back(*kept);
    } else if (setting.fields) {
      fill_setting(map.entry(setting.key), *kept, setting);
    }
  }
  drop_inapplicable(map, given, schema);
}

}  // namespace gipfel
