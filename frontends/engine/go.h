#pragma once

#include <optional>
#include <string_view>

#include "core/potentials/any_game.h"
#include "search/search_limits.h"

namespace gipfel {

inline constexpr int kMaxPerftDepth = 12;
inline constexpr int kMaxGoDepth = 1000;

struct Go {
  SearchLimits limits;
  std::vector<StackTurn> root_turns;  // from `searchmoves`
  bool infinite = false;  // The answer waits for `stop`, even if the search ends sooner.
  bool ponder = false;    // The answer waits for `stop` or `ponderhit`, which starts the clock.
  std::optional<int> perft;
};

// Parses the arguments that follow `go`.
Go parse_go(std::string_view arguments, const AnyGame& game, double overhead_seconds);

}  // namespace gipfel
