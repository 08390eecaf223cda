#include "base/overrides.h"

#include "base/settings.h"
#include "base/text.h"

namespace gipfel {
namespace {

// Players and networks have a type, and one type's keys do not apply to another.
bool has_another_type(const Value& base, const Value& over) {
  const Value* const type = over.find("type");
  if (type == nullptr) return false;
  const std::string wanted = to_lower(type->text);
  const std::string earlier =
      to_lower(base.find("type") != nullptr ? base.find("type")->text : base.text);
  const bool is_default = wanted == "mcts" || wanted == "line";
  return earlier.empty() ? !is_default : wanted != earlier;
}

void replace(Value& base, Value over) {
  over.key = base.key;
  base = std::move(over);
}

void override_with(Value& base, const Value& over) {
  const bool is_partial = over.is_map() && over.text.empty() && !over.items.empty();
  if (is_partial && base.is_list() && base.key == "rules" && over.find("base") == nullptr)
    throw PlacedError(over, "they would replace a list of rules, so they need a base");
  if (is_partial && !base.is_list() && !has_another_type(base, over)) {
    overlay(base, over);
  } else {
    replace(base, over);
  }
}

}  // namespace

void overlay(Value& base, const Value& over) {
  base.shape = Value::Shape::kMap;
  base.place = over.place;
  if (!over.text.empty()) base.text = over.text;
  for (const Value& item : over.items) override_with(base.entry(item.key), item);
}

bool GivenKeys::has(std::string_view path) const {
  for (size_t i = 0; i < document_.items.size(); ++i) {
    const Value& item = document_.items[i];
    const std::string key = document_.is_list() ? std::to_string(i) : item.key;
    if (path == key) return true;
    if (path.starts_with(key + '.') && GivenKeys(item).has(path.substr(key.size() + 1)))
      return true;
  }
  return false;
}

void assign(Value& document, std::string_view path, const Value& value) {
  const auto keys = split(path, '.');
  if (keys.size() > kMaxValueDepth) throw Error("{}: the path is too deep", value.place);
  Value* target = &document;
  bool is_item = false;
  for (std::string_view key : keys) {
    // A sweep's keys have dots of their own.
    const std::string_view rest = path.substr(key.data() - path.data());
    const bool is_last = target->is_map() && target->find(rest) != nullptr;
    if (is_last) key = rest;
    is_item = target->is_list();
    if (is_item) {
      const int64_t index = with_place(value.place, [&] { return parse_integer(key); });
      if (index < 0 || index >= std::ssize(target->items)) {
        throw Error("{}: the list has {} items, numbered from 0", value.place,
                    target->items.size());
      }
      target = &target->items[index];
    } else {
      target->shape = Value::Shape::kMap;
      target = &target->entry(key);
    }
    if (!value.place.empty()) target->place = value.place;
    if (is_last) break;
  }
  if (is_item) {
    replace(*target, value);
  } else {
    override_with(*target, value);
  }
}

}  // namespace gipfel
