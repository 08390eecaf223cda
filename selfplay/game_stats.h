#pragma once

#include <span>

#include "selfplay/game_runner.h"

namespace gipfel {

// Sums over a set of games.
struct GameStats {
  int64_t games = 0;
  int64_t turns = 0;
  int64_t samples = 0;  // turns with a policy to learn from
  int64_t simulations = 0;
  int64_t white_wins = 0;
  int64_t unfinished = 0;

  // Estimates how many of the games give that many samples.
  int64_t games_in(int64_t some_samples) const {
    return some_samples * games / std::max<int64_t>(samples, 1);
  }
  void add(const PlayedGame& played);
  void add(std::span<const PlayedGame> played) {
    for (const PlayedGame& each : played) add(each);
  }
};

inline constexpr size_t kVarietyTurn = 16;
// Returns the share of games whose position after kVarietyTurn turns no other game has. It falls
// when self-play collapses onto a few openings.
double opening_variety(std::span<const PlayedGame> games);

}  // namespace gipfel
