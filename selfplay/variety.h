#pragma once

#include "search/player.h"

// Distinct games from players that would repeat one, at as little cost in strength as may be.
namespace gipfel {

// Draws among the turns that have nearly the value of a player's choice, and enough visits to be
// trusted. It serves one game, and ends once that is unlikely to come again, or a player turns out
// to vary the games by itself.
template <GameType G>
class Variety {
 public:
  // The turn to play, after `player` has made that choice.
  G::Turn vary(const GameOf<G>& game, const Player<G>& player, const Choice<G>& choice,
               Random& random);

 private:
  uint64_t odds_ = 1;  // against the draws so far
  int turns_ = 0;      // at which it could have drawn
};

}  // namespace gipfel
