#pragma once

#include <algorithm>

#include "search/clock.h"
#include "search/level.h"

namespace gipfel {

// A search ends at the first limit that it reaches. Zero means no limit.
struct SearchLimits {
  int64_t simulations = 0;  // An alpha-beta search counts nodes instead.
  int depth = 0;            // MCTS reaches a depth when its principal variation is that long.
  double seconds = 0;
  // On a game clock, the search aims for this time: less for an obvious turn, more for a hard one.
  double usual_seconds = 0;
  int level = kFullStrength;
  int elo = 0;                    // A rating above 0 replaces the level.
  bool tries_every_turn = false;  // Every root turn is searched enough to be ranked.

  // Tightens the time limit. A time of zero becomes the shortest search, as 0 would mean no limit.
  void keep_within(TurnTime time) {
    constexpr double kShortestSearch = 1e-4;
    const double most = std::max(time.most, kShortestSearch);
    seconds = seconds == 0 ? most : std::min(seconds, most);
    usual_seconds = time.usual;
  }
};

}  // namespace gipfel
