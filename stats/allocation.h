#pragma once

#include <span>

#include "stats/proportion.h"

// Finds the candidate whose rate is nearest a half, with games only for those still in doubt. It
// follows LUCB (Kalyanakrishnan et al. 2012). None is dropped for good, so bad luck can be undone.
namespace gipfel {

enum class Goal : uint8_t {
  kFairest,
  kSmallestChange  // the least `size` that is fair, or the fairest if none is
};

struct Candidate {
  int64_t games = 0;
  Proportion wins;  // Its trials are fewer, if games repeat or are unfinished.
  int size = 0;
};

struct Allocation {
  size_t candidate = 0;
  int64_t games = 0;  // more for it; or 0 if the search is over, and it is the winner
};

// Returns which candidate to play next. There must be at least one, and none gets more than
// `most_games` in all. The winner's own games flatter it, so its rate must be measured anew.
Allocation allocate_games(std::span<const Candidate> candidates, Goal goal, double margin,
                          int64_t most_games);

}  // namespace gipfel
