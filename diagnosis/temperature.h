#pragma once

#include "core/potentials/any_game.h"
#include "models/network/evaluator.h"

namespace gipfel {

struct RuledPosition {
  const Rules* rules = nullptr;
  StackPosition position;
};

// Returns the temperature at which the network's priors on those positions are as widely spread as
// PUCT's settings were tuned for. It is at least 1, since a policy that is unsure has cause to be.
float suited_temperature(const Evaluator& evaluator, std::span<const RuledPosition> positions);

}  // namespace gipfel
