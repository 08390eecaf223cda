#pragma once

#include "models/line/int8_evaluator.h"
#include "selfplay/generator.h"
#include "tests/random_games.h"
#include "tests/small_models.h"

namespace gipfel {

inline SelfplaySettings quick_selfplay(int simulations = 12, int max_turns = 400) {
  SelfplaySettings settings;
  settings.simulations = simulations;
  settings.max_turns = max_turns;
  return settings;
}

// Self-play under all three rule sets, by an untrained network.
inline std::vector<PlayedGame> small_games(uint64_t count,
                                           const SelfplaySettings& settings = quick_selfplay(),
                                           uint64_t first = 0) {
  const RulesMix mix{{{every_rule_set[0]}, {every_rule_set[1]}, {every_rule_set[2]}}};
  return Generator(settings, mix, 7, make_int8_evaluator(lively_model(kSmallLine)))
      .play(first, count);
}

}  // namespace gipfel
