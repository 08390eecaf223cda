#pragma once

#include "experiments/balance/balance_settings.h"
#include "experiments/solve/solve.h"
#include "stats/allocation.h"

namespace gipfel {

// The variants are the candidates.
struct SolveSettings : StudySettings {
  Goal goal = Goal::kFairest;
  int64_t games = 0;
  int64_t final_games = 0;

  void declare(Schema& schema);

  int64_t most_games() const;
  int64_t confirming_games() const;
  // Those that measure the gap between unequal players, if there are such.
  int64_t gap_games() const;
  // The variant that is `rules` itself, or their number if none is.
  size_t unchanged() const;
};

RulesChange change_between(const Rules& from, const Rules& to);

}  // namespace gipfel
