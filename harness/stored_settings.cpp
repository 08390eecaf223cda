#include "harness/stored_settings.h"

#include <algorithm>

#include "base/text.h"
#include "harness/yaml/yaml.h"

namespace gipfel {

namespace {

// Choices such as a player's type decide which keys apply. This drops the items from `first`
// on whose keys do not.
void drop_inapplicable(Value& map, size_t first, const Schema& schema) {
  std::vector<std::pair<const Setting*, Value>> defaults;
  for (const Setting& setting : schema.settings()) {
    const Value* const item = map.find(setting.key);
    if (item == nullptr || std::ranges::count(setting.choices, to_lower(item->text)) == 0) continue;
    defaults.emplace_back(&setting, setting.write());
    setting.read(*item);
  }
  const Value applicable = schema.write();
  for (const auto& [setting, value] : defaults) setting->read(value);
  const auto is_out = [&](const Value& item) { return applicable.find(item.key) == nullptr; };
  map.items.erase(
      std::remove_if(map.items.begin() + static_cast<ptrdiff_t>(first), map.items.end(), is_out),
      map.items.end());
}

void fill_setting(Value& value, const Value& base, const Value& earlier, const Setting& setting) {
  if (value.is_list()) {
    if (!base.is_list() || base.items.size() != value.items.size()) return;
    for (size_t i = 0; i < value.items.size(); ++i) {
      fill_settings(value.items[i], base.items[i],
                    i < earlier.items.size() ? earlier.items[i] : Value(), *setting.fields);
    }
    return;
  }
  const bool is_no_player =
      setting.type != Setting::Type::kSection && value.items.empty() && value.text.empty();
  if (!is_no_player) fill_settings(value, base, earlier, *setting.fields);
}

void find_changes(const Value& from, const Value& to, const std::string& path,
                  const GivenKeys& given, std::vector<SettingChange>& changes) {
  const auto compare = [&](const Value& before, const Value& after, const std::string& key) {
    find_changes(before, after, path.empty() ? key : path + "." + key, given, changes);
  };
  if (from.is_map() && to.is_map()) {
    const Value nothing;
    if (!from.text.empty() && from.text != to.text) changes.push_back({path, from.text, to.text});
    for (const Value& item : to.items) {
      const Value* const old = from.find(item.key);
      compare(old != nullptr ? *old : nothing, item, item.key);
    }
    for (const Value& item : from.items) {
      if (to.find(item.key) == nullptr) compare(item, nothing, item.key);
    }
  } else if (from.is_list() && to.is_list() && from.items.size() == to.items.size()) {
    for (size_t i = 0; i < to.items.size(); ++i)
      compare(from.items[i], to.items[i], std::to_string(i));
  } else if (from.shape != to.shape || from.text != to.text || from.is_list()) {
    if (from.shape == Value::Shape::kNothing && !given.has(path)) return;
    changes.push_back(
        {path, yaml_text(from, YamlStyle::kOneLine), yaml_text(to, YamlStyle::kOneLine)});
  }
}

}  // namespace

std::vector<SettingChange> changed_settings(const Value& stored, const Value& resolved,
                                            const GivenKeys& given) {
  std::vector<SettingChange> changes;
  find_changes(stored, resolved, "", given, changes);
  return changes;
}

void fill_settings(Value& map, const Value& base, const Value& earlier, const Schema& schema) {
  if (map.is_list() || !base.is_map() || base.items.empty()) return;
  // A shorthand stands for the first key. If that differs, `base` describes another thing.
  if (!map.text.empty() && to_lower(map.text) != to_lower(base.items.front().text)) return;
  map.shape = Value::Shape::kMap;
  const size_t given = map.items.size();
  for (const Setting& setting : schema.settings()) {
    const Value* const kept = base.find(setting.key);
    if (kept == nullptr) continue;
    const Value* const before = earlier.find(setting.key);
    const bool was_given = kept == &base.items.front()
                               ? map.text.empty() && (before != nullptr || !earlier.text.empty())
                               : before != nullptr;
    const bool is_given = map.find(setting.key) != nullptr;
    if (!is_given && !was_given) {
      map.items.push_back(*kept);
    } else if (setting.fields && (is_given || setting.type == Setting::Type::kSection)) {
      fill_setting(map.entry(setting.key), *kept, before != nullptr ? *before : Value(), setting);
    }
  }
  drop_inapplicable(map, given, schema);
}

}  // namespace gipfel
