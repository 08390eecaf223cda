#pragma once

#include <string_view>
#include <vector>

#include "core/rules.h"
#include "core/turn.h"

namespace gipfel {

// The turns that a person can mean by `text`, with forced takes left out: one, or several that
// differ in what they take. If there are none, parse_turn's Error says why.
std::vector<Turn> turn_choices(const Rules& rules, const Position& position, std::string_view text);

}  // namespace gipfel
