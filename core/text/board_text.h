#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/potentials/stack_position.h"

// These functions name spots and pieces, and read and write the first field of the position text.
namespace gipfel {

// Returns text such as `e5` or `a1`.
std::string coordinates_text(Coordinates at);
inline std::string spot_text(Spot spot) { return coordinates_text(coordinates_of(spot)); }
// Returns the spots' names in the order of a network's `board`.
std::vector<std::string> spot_names();
// Parses the name of a spot or a dot, in lower case.
std::optional<Coordinates> parse_coordinates(std::string_view text);

inline constexpr ByColour<char> kSingleLetters{{'w', 'b'}};
inline constexpr ByColour<char> kGipfLetters{{'W', 'B'}};
// `letter` must be in lower case.
std::optional<Potential> potential_lettered(char letter);

// Returns text such as `w`, `B`, `wy` for a loaded piece, or `bZ` for a used potential.
std::string piece_text(Piece piece);
// Lists the spot's pieces from the bottom up, with no parentheses. An empty spot is `.`.
std::string stack_text(const StackPosition& position, Spot spot);

// The board's text holds only the pieces, so a position that is parsed from it has nothing else.
std::string board_text(const StackPosition& position);
StackPosition parse_board(std::string_view field);

}  // namespace gipfel
