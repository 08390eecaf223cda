#pragma once

#include <optional>
#include <string_view>

#include "core/board.h"

// The syntax of turn text, before it is held against a position.
namespace gipfel {

// All the `x` steps on one side of the push.
struct WrittenTake {
  Bitboard spots = 0;
  Bitboard marked_gipf = 0;
  Bitboard marked_other = 0;
  bool is_bare = false;  // an `x` with no spots
};

struct WrittenPush {
  std::optional<Coordinates> dot;
  Spot spot{};
  bool enters_gipf = false;
};

struct WrittenTurn {
  WrittenTake before;
  std::optional<WrittenPush> push;
  WrittenTake after;
};

WrittenTurn read_written_turn(std::string_view text);
// A spot, perhaps with the mark of a GIPF piece: `e5` or `Ge5`.
WrittenPush read_written_piece(std::string_view text);

}  // namespace gipfel
