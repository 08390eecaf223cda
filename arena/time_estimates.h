#pragma once

#include "arena/player_settings.h"

// These quick measurements give a dry run its plan. Each is the time on one thread.
namespace gipfel {

inline constexpr double kUsualGameTurns = 85;

double estimated_simulation_seconds(const Evaluator& evaluator);
// Measures on the CPU if the GPU that was asked for is not here.
double estimated_simulation_seconds(const Model& model, Inference inference, Device device);
// Returns the time that this player spends in one game.
double estimated_game_seconds(const PlayerSettings& player);

}  // namespace gipfel
