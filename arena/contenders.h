#pragma once

#include "arena/player_settings.h"
#include "arena/run_context.h"
#include "selfplay/rules_mix.h"

namespace gipfel {

// Makes an evaluator that the cluster's other ranks, if there are any, can play with too.
std::shared_ptr<const Evaluator> make_shared_evaluator(const Model& model, Inference inference,
                                                       Device device, Storage storage,
                                                       Cluster* cluster);

// Loads the model, or starts the outside engine once to see that it answers.
Contender make_contender(const PlayerSettings& settings, const StopFlag& stop, Cluster* cluster);
std::vector<Contender> make_contenders(const RunContext& run,
                                       const std::vector<PlayerSettings>& players);

// Makes a searcher's contender on a network that is already loaded, or on null if it uses none.
// The settings' model is not read. The runner can stop `mcts` without the flag.
Contender make_search_contender(const PlayerSettings& settings,
                                std::shared_ptr<const Evaluator> evaluator,
                                const StopFlag* stop = nullptr);

// Returns true also if the player has no model, or its model does not list what it has learned.
bool has_learned(const PlayerSettings& player, const Rules& rules);
// Throws if the rules have potentials, and the player's model has no inputs for them.
void check_sees_rules(const PlayerSettings& player, const Rules& rules);
// Makes every check of a run's players under its rules, and warns of rules that a model has not
// learned. `has_results` says whether the players have scored in the run.
void check_players(RunContext& run, const std::vector<PlayerSettings>& players, const RulesMix& mix,
                   bool has_results);

// Whether that mean time a turn is clearly over the player's `time`.
bool overruns(const PlayerSettings& player, double seconds_per_turn);
void warn_of_overrun(RunContext& run, const PlayerSettings& player, double seconds_per_turn);

void note_provenance_after(RunContext& run, const std::vector<PlayerSettings>& players,
                           uint64_t games);

// Returns a checksum of the players' model files. A run that resumes must find them unchanged.
uint32_t models_checksum(const std::vector<PlayerSettings>& players);

// These name models among a run's `inputs`.
inline constexpr auto kShippedPotentialsName = "the shipped model for potentials";
inline std::string input_name(const std::string& model) { return "the model " + model; }
// Holds the run to the shipped file for potentials, if the model is `default` and the rules need
// it.
void expect_same_potentials_model(RunContext& run, const std::string& model, const RulesMix& mix);
// Holds the run to every file of a model that is not among its players.
void expect_same_model(RunContext& run, const std::string& model, const RulesMix& mix);

}  // namespace gipfel
