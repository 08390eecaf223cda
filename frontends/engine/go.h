#pragma once

#include <optional>
#include <string_view>

#include "core/potentials/any_game.h"

namespace gipfel {

inline constexpr int kMaxPerftDepth = 12;
inline constexpr int kMaxGoDepth = 1000;

// A search ends at the first of these that it reaches.
struct GoLimits {
  std::optional<double> seconds;
  std::optional<double> usual_seconds;  // on a game clock, where the search may take more or less
  std::optional<int64_t> nodes;
  std::optional<int> depth;
  std::vector<StackTurn> turns;  // If there are any, no other is searched.
};

struct Go {
  GoLimits limits;
  bool infinite = false;  // The answer waits for `stop`, even if the search ends sooner.
  bool ponder = false;    // Likewise for `stop` or `ponderhit`, from which its time counts.
  std::optional<int> perft;
};

// From what follows `go`.
Go parse_go(std::string_view arguments, const AnyGame& game, double overhead_seconds);

}  // namespace gipfel
