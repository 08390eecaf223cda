#pragma once

#include "search/analysis/review.h"

namespace gipfel {

struct Explanation {
  std::string text;
  size_t turns = 0;  // how many turns of the lines it takes to show the point
};

// Says what the first turn of `played` allows or misses, by comparing its line with `better`. Both
// lines start from `position`, and their win chances are its mover's.
Explanation explain(const Rules& rules, const StackPosition& position, const RatedTurn& played,
                    const RatedTurn& better);

}  // namespace gipfel
