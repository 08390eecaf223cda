#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gipfel {

inline constexpr int kMaxValueDepth = 32;

// A node of a settings document, whatever it was read from.
struct Value {
  enum class Shape : uint8_t { kNothing, kScalar, kList, kMap };

  Shape shape = Shape::kNothing;
  std::string text;          // of a scalar; of a map, the shorthand that it extends
  std::vector<Value> items;  // of a list or a map
  std::string key;           // its name in the map that holds it
  std::string place;         // where it was written, such as `run.yaml:12`

  static Value scalar(std::string text) {
    Value value;
    value.shape = Shape::kScalar;
    value.text = std::move(text);
    return value;
  }
  static Value list() { return empty(Shape::kList); }
  static Value map() { return empty(Shape::kMap); }

  bool is_scalar() const { return shape == Shape::kScalar; }
  bool is_list() const { return shape == Shape::kList; }
  bool is_map() const { return shape == Shape::kMap; }

  // Null if the map has no such key.
  const Value* find(std::string_view name) const {
    for (const Value& item : items) {
      if (item.key == name) return &item;
    }
    return nullptr;
  }

  // The map's entry of that name, added if it is missing.
  Value& entry(std::string_view name) {
    for (Value& item : items) {
      if (item.key == name) return item;
    }
    items.emplace_back().key = name;
    return items.back();
  }

  void erase(std::string_view name) {
    std::erase_if(items, [&](const Value& item) { return item.key == name; });
  }

  void set(std::string_view name, Value value) {
    value.key = name;
    entry(name) = std::move(value);
  }

 private:
  static Value empty(Shape shape) {
    Value value;
    value.shape = shape;
    return value;
  }
};

}  // namespace gipfel
