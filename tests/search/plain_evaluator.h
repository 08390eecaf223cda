#pragma once

#include "search/player.h"

namespace gipfel {

// This evaluator gives flat priors, and a value that is either fixed or follows material.
class PlainEvaluator : public Evaluator {
 public:
  explicit PlainEvaluator(std::optional<float> fixed = {}, float spread = 0)
      : fixed_(fixed), spread_(spread) {}

  void evaluate(std::span<Leaf* const> leaves) const override {
    for (Leaf* leaf : leaves) {
      leaf->visit([&](const auto& turns) {
        const auto& position = turns.settled();
        const int lead =
            position.material(position.mover) - position.material(opponent(position.mover));
        leaf->value = fixed_.value_or(portable_tanh(static_cast<float>(lead) / 3));
        leaf->logits.resize(turns.size());
      });
      for (size_t i = 0; i < leaf->logits.size(); ++i)
        leaf->logits[i] = spread_ * static_cast<float>(i);
    }
  }
  int preferred_batch() const override { return 1; }

 private:
  std::optional<float> fixed_;
  float spread_;
};

// This one says that it has a quick value, and counts both kinds of leaves.
class QuickEvaluator : public PlainEvaluator {
 public:
  using PlainEvaluator::PlainEvaluator;

  void evaluate(std::span<Leaf* const> leaves) const override {
    PlainEvaluator::evaluate(leaves);
    for (Leaf* leaf : leaves) {
      leaf->has_quick_value = true;
      ++(leaf->logits.empty() ? values : lists);
    }
  }

  mutable std::atomic<int> values = 0;
  mutable std::atomic<int> lists = 0;
};

template <GameType G>
Choice<G> decide(Player<G>& player, const GameOf<G>& game,
                 const Evaluator& evaluator = PlainEvaluator(), uint64_t seed = 1) {
  Random random(seed);
  return think(player, &evaluator, game, random);
}

// Returns the turn that a policy's entry stands for.
inline Turn turn_of(const Game& game, const PolicyEntry& entry) {
  TurnList list;
  list.generate(game.rules(), game.position());
  return list[entry.turn];
}

}  // namespace gipfel
