#pragma once

#include "core/game.h"
#include "core/potentials/stack_turn_list.h"

namespace gipfel {

// GIPF with potentials, as a GameType.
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

// From the form that both games' turns have.
template <GameType G>
G::Turn turn_in(const StackTurn& turn) {
  if constexpr (std::same_as<G, Gipf>) {
    return plain_turn(turn);
  } else {
    return turn;
  }
}

// Calls `work(Gipf())` or `work(Potentials())`, for games from the start of those rules.
decltype(auto) with_game_type(const Rules& rules, const auto& work) {
  return rules.has_potentials() ? work(Potentials()) : work(Gipf());
}

}  // namespace gipfel
