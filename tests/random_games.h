#pragma once

#include <vector>

#include "core/potentials/stack_game.h"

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

// By chance alone, a single would soon give up the hand, and few potentials would be used.
inline StackGame random_stack_game(const Rules& rules, uint64_t seed) {
  Random random(seed);
  StackGame game(rules);
  StackTurnList list;
  while (!game.winner() && game.turns().size() < 400) {
    const StackPosition& position = game.position();
    list.generate(rules, position);
    const auto appeal = [&](const StackTurn& turn) {
      const Step move = turn.move();
      if (move.is_use()) return (position.occupied() & bit(move.to())) != 0 ? 4 : 2;
      if (turn.steps().size() > 1) return 3;
      return move.type() == PieceType::kSingle && total(position.hands[position.mover]) > 0 ? 0 : 1;
    };
    StackTurn chosen = list[random.below(list.size())];
    for (int draws = random.chance(0.5) ? 12 : 0;
         draws-- > 0 || (appeal(chosen) == 0 && random.chance(0.9));) {
      const StackTurn other = list[random.below(list.size())];
      if (appeal(other) > appeal(chosen)) chosen = other;
    }
    game.play(chosen);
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
