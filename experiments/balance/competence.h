#pragma once

#include "experiments/balance/balance.h"
#include "experiments/balance/balance_settings.h"

// Tests whether a team's models play a variant well enough for their rate to be about its rules.
namespace gipfel {

struct CheckRequest {
  const StudySettings& settings;
  const Rules& rules;
  const Team& team;
  std::vector<std::string> models;  // the team's, as they are now
  uint64_t seed = 0;
  bool measures_rate = false;
  bool measures_search = false;  // This needs the rate too.
  std::optional<Proportion> wins_before_training;
};

// Returns nothing if the run is stopped on the way.
std::optional<CompetenceCheck> check_competence(const RunContext& run, const CheckRequest& request);

// Says how the models fall short, as in `the models score only 21% against classic depth 3`. The
// text is empty if they pass.
std::string shortfall_in(const CompetenceCheck& check);

// Estimates the processor time of one check.
double check_seconds(const StudySettings& settings, const Team& team, bool measures_rate,
                     bool measures_search);

}  // namespace gipfel
