#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/position.h"

namespace gipfel {

// Returns the players of a title such as `Anna - Ben, club night` or `Round 3: Anna vs Ben`. White
// comes first, unless `(Black)` or `(White)` after a name says otherwise.
std::optional<ByColour<std::string>> players_in_title(std::string_view line);

}  // namespace gipfel
