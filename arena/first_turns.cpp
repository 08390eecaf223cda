#include "arena/first_turns.h"

#include "core/potentials/stack_symmetry.h"

namespace gipfel {

FirstTurns::FirstTurns(const Rules& rules) {
  const AnyGame game(rules);
  const StackPosition start = game.position();
  for (const StackTurn& turn : game.legal_turns()) {
    const StackPosition after = play(start, turn);
    const auto [known, is_new] = by_position_.try_emplace(after.hash(), classes_.size());
    const size_t number = known->second;
    if (is_new) classes_.emplace_back();
    classes_[number].push_back(turn);
    for (int i = 0; i < kSymmetryCount; ++i) {
      const auto symmetry = static_cast<Symmetry>(i);
      if (transformed(start, symmetry) == start)
        by_position_.try_emplace(transformed(after, symmetry).hash(), number);
    }
  }
}

}  // namespace gipfel
