#pragma once

#include "arena/player_settings.h"

// Quick measurements for a dry run's plan, each for one thread.
namespace gipfel {

inline constexpr double kUsualGameTurns = 85;

double estimated_simulation_seconds(const Evaluator& evaluator);
// On the CPU in place of a GPU that is not here.
double estimated_simulation_seconds(const Model& model, Inference inference, Device device);
// The player's share of one game.
double estimated_game_seconds(const PlayerSettings& player);

}  // namespace gipfel
