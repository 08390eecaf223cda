#pragma once

#include "selfplay/game_runner.h"
#include "selfplay/rules_mix.h"
#include "selfplay/teachers.h"

namespace gipfel {

struct SelfplaySettings : TeacherSettings {
  int opening_turns = 4;
  int max_turns = 400;
  int games_in_flight = 0;

  double mean_simulations() const {
    return full_search_share * simulations + (1 - full_search_share) * fast_simulations;
  }
  void declare(Schema& schema);
};

Contender selfplay_contender(const SelfplaySettings& settings,
                             std::shared_ptr<const Evaluator> evaluator);

// These mean what they do in a GameSeries. Each may be empty.
struct PlayHooks {
  std::function<bool()> should_stop = {};
  std::function<void(const PlayedGame&)> on_game = {};
  Cluster* cluster = nullptr;
};

// Self-play with one player. A game depends only on the settings, the seed and its index.
class Generator {
 public:
  Generator(const SelfplaySettings& settings, RulesMix rules, uint64_t seed,
            std::shared_ptr<const Evaluator> evaluator);
  // The contender plays in place of the settings' search.
  Generator(const SelfplaySettings& settings, RulesMix rules, uint64_t seed, Contender contender);

  // Plays `count` games from index `first`, in order. It returns fewer if it is told to stop.
  std::vector<PlayedGame> play(uint64_t first, uint64_t count, const PlayHooks& hooks = {}) const;

  // Returns a series that has no `finish` yet. The generator must outlive it.
  GameSeries series(uint64_t first, uint64_t count, const PlayHooks& hooks) const;

  int games_in_flight() const;

 private:
  GamePlan plan(uint64_t index) const;

  SelfplaySettings settings_;
  RulesMix rules_;
  uint64_t seed_;
  Contender contender_;
};

}  // namespace gipfel
