#pragma once

#include "search/searcher.h"

namespace gipfel {

struct AnalysisSettings {
  SearchLimits limits{.simulations = 10'000};
  int threads = 1;
  size_t turns_listed = 3;
};

struct RatedTurn {
  std::vector<StackTurn> variation;  // It begins with the rated turn.
  double win_chance = 0;             // for the mover
  uint32_t visits = 0;
};

enum class Grade : uint8_t { kSound, kInaccuracy, kMistake, kBlunder };

struct PositionAnalysis {
  double white_win_chance = 0;
  std::vector<RatedTurn> best;  // none if the game is over
  double chance_lost = 0;       // the win chance that the turn played here lost
  Grade verdict = Grade::kSound;
};

// Returns an analysis of each of the game's positions, including the last.
std::vector<PositionAnalysis> analyse_game(const AnyGame& game, const Evaluator& evaluator,
                                           const AnalysisSettings& settings);

}  // namespace gipfel
