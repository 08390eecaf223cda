#pragma once

#include "core/potentials/stack_game.h"
#include "search/rash_move.h"

namespace gipfel {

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
