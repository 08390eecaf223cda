#pragma once

#include <algorithm>

#include "models/network/evaluator.h"

namespace gipfel {

// Converts a position of either game to one of game G.
template <GameType G>
G::Position position_in(const StackPosition& position) {
  if constexpr (std::same_as<G, Gipf>) {
    return position.tops();
  } else {
    return position;
  }
}

// Evaluates `position_at(i)` for each i below `count`, in batches, and calls `visit(i, leaf)` in
// order. No game may be over in those positions.
template <GameType G>
void for_each_evaluated(const Evaluator& evaluator, const Rules& rules, size_t count,
                        const auto& position_at, const auto& visit) {
  constexpr size_t kMostInBatch = 256;
  std::vector<LeafOf<G>> leaves(std::min(count, kMostInBatch));
  for (size_t first = 0; first < count; first += leaves.size()) {
    std::vector<Leaf*> batch(std::min(leaves.size(), count - first));
    for (size_t i = 0; i < batch.size(); ++i) {
      leaves[i].turns.generate(rules, position_at(first + i));
      batch[i] = &leaves[i];
    }
    evaluator.evaluate(batch);
    for (size_t i = 0; i < batch.size(); ++i) visit(first + i, leaves[i]);
  }
}

// Returns whether a second network gives the values of leaves that list no turns, under these
// rules.
inline bool has_quick_network(const Evaluator& evaluator, const Rules& rules) {
  return with_game_type(rules, [&]<GameType G>(G) {
    LeafOf<G> leaf;
    leaf.turns.generate(rules, GameOf<G>(rules).position());
    evaluator.evaluate_one(leaf);
    return leaf.has_quick_value;
  });
}

// Returns the index of the turn that an evaluated leaf's policy likes best.
inline size_t first_choice(const Leaf& leaf) {
  return std::ranges::max_element(leaf.logits) - leaf.logits.begin();
}

}  // namespace gipfel
