#pragma once

#include "arena/player_settings.h"
#include "arena/run_context.h"
#include "selfplay/rules_mix.h"

// A run's `ugi` players.
namespace gipfel {

// Starts the engine once, to see that it answers.
Contender outside_contender(const PlayerSettings& settings, const StopFlag& stop);

// To be called once the run has resumed, and before its games. An Error if an engine cannot be told
// the rules, or, once the run `has_results`, if it is not the one that they came from.
void check_outside_engines(RunContext& run, const std::vector<PlayerSettings>& players,
                           const RulesMix& mix, bool has_results);

}  // namespace gipfel
