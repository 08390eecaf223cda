#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/rules.h"

namespace gipfel {

// Such as `e5` or `a1`.
std::string coordinates_text(Coordinates at);
// In the order of a network's `board`.
std::vector<std::string> spot_names();
// A spot or a dot, from lower case.
std::optional<Coordinates> parse_coordinates(std::string_view text);

// One of `wbWB.`
char piece_letter(const Position& position, Spot spot);

// The first field of the position text. The position read has its pieces and nothing else.
std::string board_text(const Position& position);
Position parse_board(std::string_view field);

// Such as `B..W/...../....../W.....B/....../...../B..W w 12 12 -`.
std::string position_text(const Position& position);
// Throws an Error that says which field is wrong and why.
Position parse_position(std::string_view text, const Rules& rules = {});

}  // namespace gipfel
