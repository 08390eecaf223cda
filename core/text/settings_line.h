#pragma once

#include <string_view>

#include "base/value.h"

// Settings fit on one line in two spellings. This file reads both without a YAML library, which the
// C library and the WebAssembly do not carry.
namespace gipfel {

// Reads a map in YAML's flow style, such as `{base: basic, reserve: {black: 13}}`, and so JSON too.
// Quotes group words, but have no escapes.
Value parse_flow_map(std::string_view text);

// Reads a word such as `reserve.black=13` as the map's entry `reserve: {black: 13}`.
Value parse_assignment(std::string_view word);

}  // namespace gipfel
