#pragma once

#include "base/json.h"
#include "search/analysis/game_analysis.h"

namespace gipfel {

// Returns the keys `positions` and `mistakes` of the format `gipfel-analysis`.
Json analysis_json(const AnyGame& game, std::span<const PositionAnalysis> analyses);

}  // namespace gipfel
