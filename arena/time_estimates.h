#pragma once

#include "arena/player_settings.h"

// Quick measurements for a dry run's plan, each for one thread.
namespace gipfel {

inline constexpr double kUsualGameTurns = 85;

double estimated_simulation_seconds(const Evaluator& evaluator);
// The player's share of one game.
double estimated_game_seconds(const PlayerSettings& player);

}  // namespace gipfel
