#pragma once

#include "core/potentials/stack_game.h"

namespace gipfel {

// Whether the move throws away much of the game. Giving up a hand does, and so does doing without
// more GIPF pieces, since one PÜNCT move beats a side that has only one.
inline bool is_rash(const StackPosition& position, Step move) {
  if (!move.is_push()) return false;
  const bool needs_gipfs =
      can_enter(position, PieceType::kGipf) && count(position.own() & position.gipfs) < 3;
  if (needs_gipfs) return move.type() != PieceType::kGipf;
  return move.type() == PieceType::kSingle && total(position.hands[position.mover]) > 0;
}

// Samples uniformly from the distinct turns, or with potentials from those that are not rash.
template <GameType G>
G::Turn random_opening_turn(const GameOf<G>& game, Random& random) {
  typename G::TurnList list;
  list.generate(game.rules(), game.position());
  if constexpr (std::same_as<G, Potentials>) {
    std::vector calm(list.turns().begin(), list.turns().end());
    std::erase_if(calm,
                  [&](const StackTurn& turn) { return is_rash(game.position(), turn.move()); });
    if (!calm.empty()) return calm[random.below(calm.size())];
  }
  return list[random.below(list.size())];
}

}  // namespace gipfel
