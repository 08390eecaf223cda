#pragma once

#include "search/player.h"

namespace gipfel {

// This player samples uniformly from the distinct positions that a turn can reach.
template <GameType G = Gipf>
class RandomPlayer : public Player<G> {
 public:
  void begin_turn(const GameOf<G>& game, Random& random) override {
    turns_.generate(game.rules(), game.position());
    choice_ = random.below(turns_.size());
  }

  Choice<G> decide() override {
    Choice<G> decision;
    decision.turn = turns_[choice_];
    return decision;
  }

  Judge judge() const override { return Judge::kByCoin; }

 private:
  G::TurnList turns_;
  size_t choice_ = 0;
};

}  // namespace gipfel
