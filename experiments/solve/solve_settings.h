#pragma once

#include "experiments/balance/balance_settings.h"
#include "experiments/solve/solve.h"
#include "stats/allocation.h"

namespace gipfel {

// These are indices into a solver's `panels`.
inline constexpr size_t kSearchPanel = 0;
inline constexpr size_t kFreshPanel = 1;

// The variants are the candidates.
struct SolveSettings : StudySettings {
  Goal goal = Goal::kFairest;
  int64_t games = 0;
  int64_t final_games = 0;

  void declare(Schema& schema);
  // Splits the panel into the models that search, and the fresh ones that confirm the winner.
  void split_panel();

  int64_t most_games() const;
  int64_t confirming_games() const;
  // Returns how many games measure the gap between unequal players, or 0 without `black`.
  int64_t gap_games() const;
  // Returns the index of the variant that is `rules` itself, or the number of variants if none is.
  size_t unchanged() const;
};

RulesChange change_between(const Rules& from, const Rules& to);

}  // namespace gipfel
