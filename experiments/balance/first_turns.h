#pragma once

#include <unordered_map>
#include <vector>

#include "core/potentials/any_game.h"

namespace gipfel {

// A game's first turns, in classes that a symmetry of the start makes one.
class FirstTurns {
 public:
  explicit FirstTurns(const Rules& rules);

  // Each class's turns.
  const std::vector<std::vector<StackTurn>>& classes() const { return classes_; }
  // The game must have a turn.
  size_t class_of(const AnyGame& game) const { return by_position_.at(game.position(1).hash()); }

 private:
  std::vector<std::vector<StackTurn>> classes_;
  std::unordered_map<uint64_t, size_t> by_position_;
};

}  // namespace gipfel
