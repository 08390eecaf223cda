#pragma once

#include <unordered_map>
#include <vector>

#include "core/potentials/any_game.h"

namespace gipfel {

// A game's first turns, in classes that a symmetry of the start makes one.
class FirstTurns {
 public:
  explicit FirstTurns(const Rules& rules);

  // Returns each class's turns. The first of them names the class, in studies and in books.
  const std::vector<std::vector<StackTurn>>& classes() const { return classes_; }
  // Returns the class of the turn that reaches that position.
  size_t class_of(const StackPosition& after) const { return by_position_.at(after.hash()); }

 private:
  std::vector<std::vector<StackTurn>> classes_;
  std::unordered_map<uint64_t, size_t> by_position_;
};

}  // namespace gipfel
