#pragma once

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "core/potentials/piece.h"

// The syntax of turn text, before it is held against a position.
namespace gipfel {

struct WrittenPiece {
  Spot spot{};
  std::optional<Sort> mark;
  bool is_other = false;
};

// All the `x` steps on one side of the move.
struct WrittenTake {
  std::vector<WrittenPiece> pieces;
  bool is_bare = false;  // an `x` with no spots
};

struct WrittenPush {
  std::optional<Coordinates> dot;
  Spot spot{};
  Sort sort = Sort::kSingle;
};

struct WrittenUse {
  Spot from{};
  Spot to{};
  bool with_gipf = false;
};

struct WrittenExtra {
  std::optional<WrittenPush> push;  // none if it is declined
};

using WrittenStep = std::variant<WrittenPush, WrittenUse, WrittenExtra>;

struct WrittenTurn {
  WrittenTake before;
  std::vector<WrittenStep> steps;  // with one move at most
  WrittenTake after;
};

WrittenTurn read_written_turn(std::string_view text);
// A spot, perhaps with the mark of a GIPF piece: `e5` or `Ge5`.
WrittenPush read_written_piece(std::string_view text);

}  // namespace gipfel
