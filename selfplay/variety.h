#pragma once

#include "search/player.h"

// Sampling gives distinct games between players that would repeat one, at little cost in strength.
namespace gipfel {

// Samples among the turns that have nearly the value of a player's choice, and enough visits to be
// trusted. One object serves one game. Sampling stops once the game is unlikely to repeat, which is
// when its choices so far have a probability under 2^-17, or once a player turns out to vary the
// games by itself.
template <GameType G>
class Variety {
 public:
  // Returns the turn to play, after `player` has made that choice.
  G::Turn vary(const GameOf<G>& game, const Player<G>& player, const Choice<G>& choice,
               Random& random);

 private:
  uint64_t odds_ = 1;  // one over the probability of the sampled turns so far
  int turns_ = 0;      // how many turns could have been sampled
};

}  // namespace gipfel
