#pragma once

#include <functional>
#include <string>

#include "frontends/engine/go.h"
#include "search/mcts/any_search.h"

// The work behind `go`, and the lines that report on it.
namespace gipfel {

// `go depth` without `nodes` ends after this many simulations, however short its variation is.
inline constexpr int64_t kMaxDepthSimulations = 500'000;

struct SearchJob {
  const AnyGame& game;
  GoLimits limits;
  uint64_t seed = 0;
  std::function<bool()> is_stopped;  // polled often
  std::function<void(const std::string&)> say;
};

struct MctsSearcher {
  AnySearch& player;  // It may hold the tree of the turn before.
  const Evaluator& evaluator;
  int threads = 1;
  int level = kFullStrength;
  int elo = 0;
  int lines = 1;
};

// Each returns its turn, and any that it expects after that. The game must not be over.
std::vector<StackTurn> search_with_mcts(const SearchJob& job, const MctsSearcher& searcher);
std::vector<StackTurn> search_with_classic(const SearchJob& job);

// Says each turn's count and then `nodes <count>`, or only that it was stopped.
void count_perft(const SearchJob& job, int depth);

}  // namespace gipfel
