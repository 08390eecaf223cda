#pragma once

#include "arena/player_settings.h"
#include "arena/run_context.h"
#include "selfplay/rules_mix.h"

// These functions start and check a run's `ugi` players.
namespace gipfel {

// This names, among a run's `inputs`, whether its outside engines choose sides under the pie rule.
inline constexpr auto kEnginesSwapName = "the way that outside engines play the pie rule";

// Starts the engine once, to see that it answers.
Contender outside_contender(const PlayerSettings& settings, const StopFlag& stop);

// Starts the engine, and throws if it cannot be told the rules.
void check_outside_engine(const PlayerSettings& player, const Rules& rules, const Warn& warn);

// Throws if an engine cannot be told the rules, or if the run `has_results` that came from a
// different build of the engine.
void check_outside_engines(RunContext& run, const std::vector<PlayerSettings>& players,
                           const RulesMix& mix, bool has_results);

}  // namespace gipfel
