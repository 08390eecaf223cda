#pragma once

#include "core/game.h"
#include "core/potentials/stack_turn_list.h"

namespace gipfel {

// This game type is GIPF with potentials.
struct Potentials {
  using Position = StackPosition;
  using Turn = StackTurn;
  using TurnList = StackTurnList;
  using TakeFinder = StackTakeFinder;

  static Position start(const Rules& rules) {
    Position position = rules.start();
    position.hands = {{rules.potentials, rules.potentials}};
    return position;
  }

  static constexpr bool kHasManyTurns = true;
};

using StackGame = GameOf<Potentials>;

// Converts a StackTurn, which can represent a turn of either game, to a turn of game G.
template <GameType G>
G::Turn turn_in(const StackTurn& turn) {
  if constexpr (std::same_as<G, Gipf>) {
    return plain_turn(turn);
  } else {
    return turn;
  }
}

// Calls `work(Gipf())` or `work(Potentials())`, whichever a game under those rules starts as.
decltype(auto) with_game_type(const Rules& rules, const auto& work) {
  return rules.has_potentials() ? work(Potentials()) : work(Gipf());
}

}  // namespace gipfel
