#pragma once

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "core/potentials/piece.h"

// These types hold a turn's text after parsing, before it is matched against a position.
namespace gipfel {

struct WrittenPiece {
  Spot spot{};
  std::optional<PieceType> mark;
  bool is_other = false;
};

// This holds all the `x` steps on one side of the move.
struct WrittenTake {
  std::vector<WrittenPiece> pieces;
  bool is_bare = false;  // an `x` with no spots
};

struct WrittenPush {
  std::optional<Coordinates> dot;
  Spot spot{};
  PieceType type = PieceType::kSingle;
};

struct WrittenUse {
  Spot from{};
  Spot to{};
  bool with_gipf = false;
};

struct WrittenExtra {
  std::optional<WrittenPush> push;  // none if the extra push is declined
};

using WrittenStep = std::variant<WrittenPush, WrittenUse, WrittenExtra>;

struct WrittenTurn {
  WrittenTake before;
  std::vector<WrittenStep> steps;  // At most one of them is a move.
  WrittenTake after;
};

WrittenTurn read_written_turn(std::string_view text);
// Reads a spot, perhaps with the mark of a GIPF piece: `e5` or `Ge5`.
WrittenPush read_written_piece(std::string_view text);

}  // namespace gipfel
