#pragma once

#include "base/json_fields.h"
#include "selfplay/game_stats.h"

// Self-play's statistics as JSON.
namespace gipfel {

GIPFEL_JSON(GameStats, games, turns, samples, simulations, white_wins, unfinished)

// Returns the metrics of one round's games.
inline Json game_metrics(std::span<const PlayedGame> games) {
  GameStats stats;
  stats.add(games);
  const auto share = [](int64_t part, int64_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
  };
  Json metrics{{"mean_turns", share(stats.turns, stats.games)},
               {"unfinished_share", share(stats.unfinished, stats.games)},
               {"opening_variety", opening_variety(games)}};
  if (stats.games > stats.unfinished)
    metrics["white_win_rate"] = share(stats.white_wins, stats.games - stats.unfinished);
  return metrics;
}

}  // namespace gipfel
