#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gipfel {

inline constexpr int kMaxValueDepth = 32;

// A value is a node of a settings document, whatever the document was read from.
struct Value {
  enum class Shape : uint8_t { kNothing, kScalar, kList, kMap };

  Shape shape = Shape::kNothing;
  std::string text;          // a scalar's text, or the shorthand that a map extends
  std::vector<Value> items;  // the items of a list or a map
  std::string key;           // the value's key in the map that holds it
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

  // Returns null if the map has no such key.
  const Value* find(std::string_view name) const {
    for (const Value& item : items) {
      if (item.key == name) return &item;
    }
    return nullptr;
  }

  // Returns the map's entry of that name, and adds it if it is missing.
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
