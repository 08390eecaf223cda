#include "core/records/turn_numbers.h"

namespace gipfel {

bool TurnNumbers::accept(int64_t number, const AnyGame& game) {
  const auto turn = static_cast<int64_t>(game.length());
  if (accepted_++ == 0) {
    const StackPosition start = game.position(0);
    fitting_ = {{.turns_each = 1}, {.turns_each = 2}};
    if (start.mover == Colour::kBlack) fitting_.push_back({.turns_each = 2, .turns_before = 1});
    // A game from another position may start at any number.
    if (number == 0 || start != Potentials::start(game.rules())) {
      for (Numbering& numbering : fitting_) numbering.first = number - numbering.steps_at(turn);
    }
  } else {
    has_skipped_ = number == latest_ + 2;
  }
  latest_ = number;
  std::erase_if(fitting_, [&](const Numbering& numbering) {
    return numbering.first + numbering.steps_at(turn) != number;
  });
  has_skipped_ = has_skipped_ && !fitting_.empty() && fitting_.back().turns_each == 1;
  return !fitting_.empty();
}

}  // namespace gipfel
