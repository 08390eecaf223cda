#pragma once

#include <functional>

#include "search/mcts/puct.h"

namespace gipfel {

// Runs a search that the player has begun, until it can decide or `should_stop` returns true. That
// function is polled on the calling thread, and may read the player. On one thread the search is
// the same as under think().
template <GameType G>
void run_search(PuctPlayer<G>& player, const Evaluator& evaluator, int threads,
                const std::function<bool()>& should_stop);

}  // namespace gipfel
