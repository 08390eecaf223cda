#pragma once

#include "diagnosis/suite.h"
#include "search/searcher.h"

namespace gipfel {

struct Labelling {
  Rules rules;
  const Evaluator* player = nullptr;  // This network plays the game and its searches.
  int game_simulations = 0;
  const Evaluator* labeller = nullptr;
  int simulations = 0;  // Each of a position's best turns gets this many.
  std::function<bool()> should_stop = {};
};

inline constexpr size_t kPositionsFromGame = 4;

// Plays one game, and labels up to kPositionsFromGame positions from it: about half that were
// played, and half from inside its searches. Positions that are already decided are left out.
std::vector<SuitePosition> label_one_game(const Labelling& labelling, uint64_t seed);

}  // namespace gipfel
