#pragma once

#include "experiments/play/player_settings.h"

namespace gipfel {

// Loads the model, or starts the outside engine once to see that it answers.
Contender make_contender(const PlayerSettings& settings, const StopFlag& stop);

// An `mcts` player on a network that is already loaded; the settings' model is not read.
Contender make_mcts_contender(const PlayerSettings& settings,
                              std::shared_ptr<const Evaluator> evaluator);

// A checksum of the players' model files. A run that goes on must find them as they were.
uint32_t models_checksum(const std::vector<PlayerSettings>& players);
void check_models_unchanged(uint32_t saved, uint32_t now);

}  // namespace gipfel
