#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/potentials/stack_position.h"

// The names of spots and pieces, and the first field of the position text.
namespace gipfel {

// Such as `e5` or `a1`.
std::string coordinates_text(Coordinates at);
inline std::string spot_text(Spot spot) { return coordinates_text(coordinates_of(spot)); }
// In the order of a network's `board`.
std::vector<std::string> spot_names();
// A spot or a dot, from lower case.
std::optional<Coordinates> parse_coordinates(std::string_view text);

inline constexpr ByColour<char> kSingleLetters{{'w', 'b'}};
inline constexpr ByColour<char> kGipfLetters{{'W', 'B'}};
// From lower case.
std::optional<Potential> potential_lettered(char letter);

// Such as `w`, `B`, `wy` for a loaded piece, or `bZ` for a used potential.
std::string piece_text(Piece piece);
// From the bottom up, with no parentheses; `.` if the spot is empty.
std::string stack_text(const StackPosition& position, Spot spot);

// The position read has its pieces and nothing else.
std::string board_text(const StackPosition& position);
StackPosition parse_board(std::string_view field);

}  // namespace gipfel
