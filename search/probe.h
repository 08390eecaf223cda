#pragma once

#include <vector>

#include "models/evaluator.h"

namespace gipfel {

// One simulation on its way: the path that it took, and the new position at its end. The steps
// here touch no tree, so threads can take them at the same time.
struct Probe {
  struct Step {
    uint32_t node;
    uint32_t edge;
  };

  std::vector<Step> path;  // empty for the root
  Position position;
  Leaf leaf;

  // Lists the position's turns. Returns the leaf to evaluate, or null if the game is decided there.
  Leaf* open(const Rules& rules) {
    leaf.turns.generate(rules, position);
    return is_decided() ? nullptr : &leaf;
  }
  bool is_decided() const { return leaf.turns.size() == 0 || leaf.turns.winning_turn(); }

  // Turns the evaluated leaf's logits into weights, the highest of them exactly 1. A temperature
  // above 1 flattens them.
  void weigh(float temperature);
  float total_weight = 0;
};

}  // namespace gipfel
