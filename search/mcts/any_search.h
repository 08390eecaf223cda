#pragma once

#include <functional>
#include <memory>

#include "core/potentials/any_game.h"
#include "search/mcts/puct.h"

namespace gipfel {

// A RootTurn of either game.
struct RankedTurn {
  StackTurn turn;
  Edge edge;
  float shown_value = 0;
};

// A PuctPlayer for whichever game it is given, for the front ends.
class AnySearch {
 public:
  explicit AnySearch(const PuctSettings& settings);
  AnySearch(AnySearch&&) noexcept;
  AnySearch& operator=(AnySearch&&) noexcept;
  ~AnySearch();

  // Starts on a copy of the game, which must not be over, with the turn_seed of `seed`. If `only`
  // holds any turns, no other is searched.
  void begin(const AnyGame& game, const SearchLimits& limits, uint64_t seed,
             std::span<const StackTurn> only = {});
  // As run_search.
  void run(const Evaluator& evaluator, int threads, const std::function<bool()>& should_stop);

  // As PuctPlayer's. `should_stop` may call them too.
  RankedTurn choice() const;
  std::vector<RankedTurn> ranked_turns() const;
  std::vector<StackTurn> variation(const RankedTurn& first) const;
  std::vector<StackTurn> principal_variation() const { return variation(choice()); }
  int64_t simulations() const;

 private:
  struct State;

  PuctSettings settings_;
  std::unique_ptr<State> state_;
};

}  // namespace gipfel
