#pragma once

#include "core/text/position_text.h"
#include "tests/random_games.h"

namespace gipfel {

inline const Rules ultimate = Rules::of(RuleSet::kUltimate);

// White's one win is e5>e6, which covers Black's last GIPF piece.
inline constexpr auto kWonByACover = "W.../...../....../...(wp)B../....../...../.... w 1 5 -";
inline constexpr auto kWithStacks =
    ".W../...../..(wd)(wdbD)../.(by).(Wb).../....../...../..B. w 5 5 - z1y2/t1";

// The unfinished positions of seeded random games of Ultimate.
inline std::vector<StackPosition> random_stack_positions(int games) {
  std::vector<StackPosition> positions;
  for (int seed = 0; seed < games; ++seed) {
    const StackGame game = random_stack_game(ultimate, seed);
    positions.insert(positions.end(), game.positions().begin(), game.positions().end() - 1);
  }
  return positions;
}

}  // namespace gipfel
