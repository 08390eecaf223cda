#pragma once

#include "models/line/int8_evaluator.h"
#include "selfplay/generator.h"
#include "tests/small_models.h"
#include "tests/stack_positions.h"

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

// Random games of Ultimate, which use more potentials than an untrained network's do. Each policy
// holds the turn that was played, and most hold the first one too.
inline std::vector<PlayedGame> small_stack_games(uint64_t count) {
  std::vector<PlayedGame> games(count);
  Random random(1);
  StackTurnList list;
  for (uint64_t index = 0; index < count; ++index) {
    const StackGame game = random_stack_game(ultimate, index);
    games[index].index = index;
    games[index].game = game;
    for (size_t i = 0; i < game.turns().size(); ++i) {
      list.generate(ultimate, game.positions()[i]);
      const auto played = static_cast<uint32_t>(list.find(game.turns()[i]).value_or(0));
      Decision& decision = games[index].decisions.emplace_back();
      decision.value = static_cast<float>(random.uniform() - 0.5);
      decision.simulations = 4;
      if (played > 0) decision.policy.push_back({0, 0.25F});
      decision.policy.push_back({played, played > 0 ? 0.75F : 1});
    }
  }
  return games;
}

}  // namespace gipfel
