#pragma once

#include <vector>

#include "core/game.h"
#include "core/turn_list.h"

namespace gipfel {

inline const std::vector<Rules> every_rule_set{
    Rules::of(RuleSet::kBasic), Rules::of(RuleSet::kStandard), Rules::of(RuleSet::kTournament)};

inline Game random_game(const Rules& rules, uint64_t seed) {
  Random random(seed);
  Game game(rules);
  TurnList list;
  while (!game.winner() && game.turns().size() < 400) {
    list.generate(rules, game.position());
    game.play(list[random.below(list.size())]);
  }
  return game;
}

// The unfinished positions of seeded random games under each rule set.
inline std::vector<Position> random_positions(int games_each) {
  std::vector<Position> positions;
  for (const Rules& rules : every_rule_set) {
    for (int seed = 0; seed < games_each; ++seed) {
      const Game game = random_game(rules, seed);
      positions.insert(positions.end(), game.positions().begin(), game.positions().end() - 1);
    }
  }
  return positions;
}

}  // namespace gipfel
