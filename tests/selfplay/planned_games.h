#pragma once

#include "models/line/int8_evaluator.h"
#include "search/mcts/puct.h"
#include "selfplay/game_runner.h"
#include "tests/small_models.h"

namespace gipfel {

// Makes a contender whose players are `Kind<G>(arguments...)`.
template <template <GameType> class Kind>
Contender contender_of(auto... arguments) {
  return {[=]<GameType G>(G) { return std::make_unique<Kind<G>>(arguments...); }, nullptr};
}

inline Contender small_puct(const SearchLimits& limits) {
  Contender contender = contender_of<PuctPlayer>(PuctSettings(), limits);
  contender.evaluator = make_int8_evaluator(lively_model(kSmallStackLine));
  return contender;
}

// Plays games of one plan, each with its own seeds.
inline std::vector<PlayedGame> games_of(const GamePlan& plan, uint64_t count, int threads = 1,
                                        int in_flight = 1) {
  std::vector<PlayedGame> games;
  GameSeries series;
  series.count = count;
  series.games_in_flight = in_flight;
  series.plan = [&](uint64_t index) {
    GamePlan seeded = plan;
    seeded.seed = derive_seed(1, index);
    seeded.opening_seed = derive_seed(2, index);
    return seeded;
  };
  series.finish = [&](PlayedGame&& played) {
    games.push_back(std::move(played));
    return true;
  };
  with_threads(threads, [&] { run_games(series); });
  return games;
}

inline bool are_same_games(const std::vector<PlayedGame>& first,
                           const std::vector<PlayedGame>& second) {
  return std::ranges::equal(first, second, [](const PlayedGame& a, const PlayedGame& b) {
    return a.game.turns() == b.game.turns() && a.swapped == b.swapped;
  });
}

}  // namespace gipfel
