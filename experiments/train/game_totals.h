#pragma once

#include "experiments/run/json.h"
#include "selfplay/game_stats.h"

// Self-play's statistics as JSON.
namespace gipfel {

inline void to_json(Json& json, const GameStats& stats) {
  json = {{"games", stats.games},           {"turns", stats.turns},
          {"samples", stats.samples},       {"simulations", stats.simulations},
          {"white_wins", stats.white_wins}, {"unfinished", stats.unfinished}};
}

inline void from_json(const Json& json, GameStats& stats) {
  stats = {json.at("games"),       json.at("turns"),      json.at("samples"),
           json.at("simulations"), json.at("white_wins"), json.at("unfinished")};
}

// Of one round's games.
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
