#pragma once

#include "search/player.h"

namespace gipfel {

// Flat priors, and a value that is either fixed or follows material.
class PlainEvaluator : public Evaluator {
 public:
  explicit PlainEvaluator(std::optional<float> fixed = {}, float spread = 0)
      : fixed_(fixed), spread_(spread) {}

  void evaluate(std::span<Leaf* const> leaves) const override {
    for (Leaf* leaf : leaves) {
      const Position& position = leaf->turns.settled();
      const int lead =
          position.material(position.mover) - position.material(opponent(position.mover));
      leaf->value = fixed_.value_or(portable_tanh(static_cast<float>(lead) / 3));
      leaf->logits.resize(leaf->turns.size());
      for (size_t i = 0; i < leaf->logits.size(); ++i)
        leaf->logits[i] = spread_ * static_cast<float>(i);
    }
  }
  int preferred_batch() const override { return 1; }

 private:
  std::optional<float> fixed_;
  float spread_;
};

inline Decision decide(Player& player, const Game& game,
                       const Evaluator& evaluator = PlainEvaluator(), uint64_t seed = 1) {
  Random random(seed);
  return think(player, &evaluator, game, random);
}

}  // namespace gipfel
