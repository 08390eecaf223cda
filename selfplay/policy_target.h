#pragma once

#include "search/mcts/tree.h"

namespace gipfel {

// A network that has learned these targets plays best at about this temperature.
inline constexpr float kTargetsTemperature = 1.7F;

// Returns self-play's training target for the policy: each turn's prior, times an exponential of
// the turn's value. The exponent's slope does not depend on the visits, so a larger search gives a
// target that is more accurate but no sharper. The priors are first raised to `prior_power`.
std::vector<PolicyEntry> policy_target(const Node& root, float prior_power = 1);

}  // namespace gipfel
