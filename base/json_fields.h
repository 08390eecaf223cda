#pragma once

#include <cmath>
#include <concepts>
#include <optional>

#include "base/json.h"

namespace gipfel {

// A struct's field is a key of its own name, and an empty std::optional is null. These mark the
// fields that differ from that.

// The key is left out while the field is empty.
template <typename T>
struct IfAny : std::optional<T> {
  using std::optional<T>::optional;
};
// The field's own keys stand directly among the struct's.
template <typename T>
struct Inline : T {
  Inline(T value = {}) : T(std::move(value)) {}
};

template <typename T, template <typename> typename Mark>
inline constexpr bool kIsA = false;
template <typename T, template <typename> typename Mark>
inline constexpr bool kIsA<Mark<T>, Mark> = true;

template <typename T>
void write_field(Json& json, const char* key, const T& field) {
  if constexpr (kIsA<T, Inline>) {
    json.update(Json(field));
  } else if constexpr (kIsA<T, IfAny> || kIsA<T, std::optional>) {
    if (field || !kIsA<T, IfAny>) json[key] = field ? Json(*field) : Json();
  } else {
    json[key] = field;
  }
}

template <typename T>
void read_field(const Json& json, const char* key, T& field) {
  if constexpr (kIsA<T, Inline>) {
    json.get_to(field);
  } else if constexpr (kIsA<T, IfAny> || kIsA<T, std::optional>) {
    if (json.contains(key) && !json[key].is_null())
      field = json[key].template get<typename T::value_type>();
  } else if constexpr (std::same_as<T, double>) {
    field = json.at(key).is_null() ? NAN : json[key].template get<double>();
  } else {
    json.at(key).get_to(field);
  }
}

// GIPFEL_JSON replaces NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE, which before 3.12 loses the keys' order.
#define GIPFEL_WRITE_FIELD(name) write_field(json, #name, fields.name);
#define GIPFEL_READ_FIELD(name) read_field(json, #name, fields.name);
#define GIPFEL_JSON(Type, ...)                                                                   \
  template <std::same_as<Json> J>                                                                \
  void to_json(J& json, const Type& fields) {                                                    \
    json = J::object();                                                                          \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(GIPFEL_WRITE_FIELD, __VA_ARGS__))                   \
  }                                                                                              \
  template <std::same_as<Json> J>                                                                \
  void from_json(const J& json, Type& fields) { /* NOLINT(bugprone-macro-parentheses): a type */ \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(GIPFEL_READ_FIELD, __VA_ARGS__))                    \
  }

}  // namespace gipfel
