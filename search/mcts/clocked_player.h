#pragma once

#include "search/clock.h"
#include "search/mcts/puct.h"

namespace gipfel {

// PUCT with one allowance of time for a whole game, for one side. It cannot lose on time: an
// overrun only empties its clock.
template <GameType G = Gipf>
class ClockedPlayer : public PuctPlayer<G> {
 public:
  ClockedPlayer(const PuctSettings& settings, const SearchLimits& limits, GameClock clock)
      : PuctPlayer<G>(settings, limits), fixed_limits_(limits), clock_(clock) {}

  void begin_turn(const GameOf<G>& game, Random& random) override {
    turn_clock_.lap();
    SearchLimits limits = fixed_limits_;
    limits.keep_within(time_for_turn(clock_, 0));
    this->set_limits(limits);
    PuctPlayer<G>::begin_turn(game, random);
  }

  Choice<G> decide() override {
    clock_.remaining = std::max(0.0, clock_.remaining - turn_clock_.seconds()) + clock_.increment;
    return PuctPlayer<G>::decide();
  }

 private:
  SearchLimits fixed_limits_;
  GameClock clock_;
  Stopwatch turn_clock_;
};

}  // namespace gipfel
