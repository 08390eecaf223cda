#pragma once

#include <cstdint>
#include <vector>

#include "core/potentials/any_game.h"

namespace gipfel {

// Checks a typed game's move numbers against its turns, so that a missing line or a second game is
// noticed. The numbers may count turns, or moves of one turn by each side.
class TurnNumbers {
 public:
  // Returns whether `number` can stand before the next turn of `game`, given the numbers so far.
  bool accept(int64_t number, const AnyGame& game);
  // `1.` and `3.` alone could count turns, but more likely lack a line.
  bool is_in_doubt() const { return accepted_ == 2 && has_skipped_; }

 private:
  struct Numbering {
    int64_t first = 1;
    int64_t turns_each = 1;
    int64_t turns_before = 0;  // 1 if the first move has only Black's turn

    int64_t steps_at(int64_t turn) const { return (turn + turns_before) / turns_each; }
  };

  std::vector<Numbering> fitting_;
  int64_t latest_ = 0;
  int accepted_ = 0;
  bool has_skipped_ = false;
};

}  // namespace gipfel
