#pragma once

#include "selfplay/game_runner.h"

// The pie rule's two decisions: the opener's first turn, and the other player's side.
namespace gipfel {

// Returns the game after each of its mover's turns, with only one of any mirror images.
template <GameType G>
std::vector<GameOf<G>> continuations(const GameOf<G>& game);

// One contender's searches of some games' positions. Each is by a new player, so they take nothing
// from a game clock and leave nothing in a tree.
template <GameType G>
class Judging {
 public:
  // The maker's players must judge by search.
  Judging(const PlayerMaker& maker, std::vector<GameOf<G>> games)
      : maker_(maker), games_(std::move(games)) {}

  // Returns leaves to evaluate, as a Player does. The calls below are valid once it returns none.
  std::span<Leaf* const> next_leaves(Random& random);
  // A bot or an engine shows only by its answer that it gives no values. The calls below are then
  // not valid.
  bool has_failed() const { return judged_.size() < games_.size(); }
  // Returns the last turn of the most even game, or a turn that wins before anybody can swap.
  Choice<G> most_even_turn(Random& random) const;
  // Whether that side stands better in the first game.
  bool favours(Colour side) const;

 private:
  struct Judged {
    float lead = 0;  // the mover's
    Decision decision = {};
  };

  const PlayerMaker& maker_;
  std::vector<GameOf<G>> games_;
  std::vector<Judged> judged_;
  std::unique_ptr<Player<G>> player_;  // while it searches
};

}  // namespace gipfel
