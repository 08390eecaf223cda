#pragma once

#include "models/network/family.h"

// Finds a `line` network's dead units, and recycles them as ReDo does (Sokar et al. 2023).
// NetworkFamily states both functions' contracts.
namespace gipfel {

std::vector<LiveShare> line_live_shares(const Model& model, std::span<const AnyPosition> positions);
int revive_line(Model& model, std::span<const AnyPosition> positions, Random& random);

}  // namespace gipfel
