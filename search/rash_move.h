#pragma once

#include "core/potentials/moves.h"

namespace gipfel {

inline bool gives_up_hand(const StackPosition& position, Step move) {
  return move.is_push() && move.type() == PieceType::kSingle &&
         total(position.hands[position.mover]) > 0;
}

// Whether the move throws away much of the game. Giving up a hand does, and so does doing without
// more GIPF pieces, since one PÜNCT move beats a side that has only one.
inline bool is_rash(const StackPosition& position, Step move) {
  if (!move.is_push()) return false;
  const bool needs_gipfs =
      can_enter(position, PieceType::kGipf) && count(position.own() & position.gipfs) < 3;
  if (needs_gipfs) return move.type() != PieceType::kGipf;
  return gives_up_hand(position, move);
}

}  // namespace gipfel
