#pragma once

#include "experiments/balance/balance_row.h"
#include "experiments/solve/solve_settings.h"

namespace gipfel {

// The search for one of the players.
struct Solving {
  std::vector<BalanceRow> candidates;
  std::vector<BalanceRow> fresh;  // Each candidate has a row here for the players that confirm it.
  Allocation batch;  // under way; its games are those that the candidate will then have
  bool has_winner = false;
  BalanceRow winner;     // with its fresh games
  BalanceRow unchanged;  // with those that measure the gap

  int64_t search_games() const;
};

SolveFindings solve_findings(const SolveSettings& settings, std::span<const Solving> searches);

}  // namespace gipfel
