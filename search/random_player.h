#pragma once

#include "search/player.h"

namespace gipfel {

// Draws uniformly from the distinct positions that a turn can reach.
class RandomPlayer : public Player {
 public:
  void begin_turn(const Game& game, Random& random) override {
    turns_.generate(game.rules(), game.position());
    choice_ = random.below(turns_.size());
  }

  Decision decide() override {
    Decision decision;
    decision.turn = turns_[choice_];
    return decision;
  }

 private:
  TurnList turns_;
  size_t choice_ = 0;
};

}  // namespace gipfel
