#pragma once

#include "search/searcher.h"

namespace gipfel {

struct AnalysisSettings {
  SearchLimits limits{.simulations = 10'000};
  int threads = 1;
  size_t turns_listed = 3;
};

struct RatedTurn {
  std::vector<StackTurn> variation;  // from this turn on
  double win_chance = 0;             // the mover's
  uint32_t visits = 0;
};

enum class Grade : uint8_t { kSound, kInaccuracy, kMistake, kBlunder };

struct PositionAnalysis {
  double white_win_chance = 0;
  std::vector<RatedTurn> best;  // none if the game is over
  double chance_lost = 0;       // by the turn that was played here
  Grade verdict = Grade::kSound;
};

// One for each of the game's positions, the last too.
std::vector<PositionAnalysis> analyse_game(const AnyGame& game, const Evaluator& evaluator,
                                           const AnalysisSettings& settings);

}  // namespace gipfel
