#pragma once

#include "search/analysis/review.h"
#include "search/searcher.h"

namespace gipfel {

inline constexpr SearchLimits kAnalysisLimits{.simulations = 10'000, .tries_every_turn = true};
inline constexpr size_t kTurnsListed = 3;

struct PositionAnalysis {
  double white_win_chance = 0;
  std::vector<RatedTurn> best;  // none if the game is over
  TurnReview review;            // of the turn that was played here, if any
};

// Searches each of the game's positions, including the last, and lists up to `turns_listed` turns
// for each. If `should_stop` ends it early, it returns only the positions that it has finished.
std::vector<PositionAnalysis> analyse_game(const AnyGame& game, Searcher& searcher,
                                           const SearchRequest& request,
                                           size_t turns_listed = kTurnsListed,
                                           const std::function<bool()>& should_stop = {});

}  // namespace gipfel
