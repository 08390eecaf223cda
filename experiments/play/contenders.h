#pragma once

#include "experiments/play/player_settings.h"
#include "experiments/run/run.h"
#include "selfplay/rules_mix.h"

namespace gipfel {

// Loads the model, or starts the outside engine once to see that it answers.
Contender make_contender(const PlayerSettings& settings, const StopFlag& stop);

// An `mcts` player on a network that is already loaded; the settings' model is not read.
Contender make_mcts_contender(const PlayerSettings& settings,
                              std::shared_ptr<const Evaluator> evaluator);

// True for a player with no model.
bool has_learned(const PlayerSettings& player, const Rules& rules);
void warn_of_unlearned_rules(Run& run, const std::vector<PlayerSettings>& players,
                             const RulesMix& mix);

// Whether that mean is clearly over the player's `time`.
bool overruns(const PlayerSettings& player, double seconds_per_turn);
void warn_of_overrun(Run& run, const PlayerSettings& player, double seconds_per_turn);

// What the players use of Gipfel's own, which may change under a run.
Provenance provenance_of(const std::vector<PlayerSettings>& players);

// A checksum of the players' own model files. A run that resumes must find them as they were.
uint32_t models_checksum(const std::vector<PlayerSettings>& players);
void check_models_unchanged(uint32_t saved, uint32_t now);

}  // namespace gipfel
