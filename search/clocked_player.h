#pragma once

#include <memory>

#include "base/stopwatch.h"
#include "search/player.h"
#include "search/search_limits.h"

namespace gipfel {

// Gives one side's player a clock for the whole game. `Base` needs limits() and set_limits(). The
// player cannot lose on time: an overrun only empties its clock.
template <GameType G, typename Base>
class ClockedPlayer : public Base {
 public:
  template <typename... Arguments>
  explicit ClockedPlayer(GameClock clock, Arguments&&... arguments)
      : Base(std::forward<Arguments>(arguments)...), fixed_limits_(this->limits()), clock_(clock) {}

  void begin_turn(const GameOf<G>& game, Random& random) override {
    turn_clock_.lap();
    SearchLimits limits = fixed_limits_;
    limits.keep_within(time_for_turn(clock_, 0));
    this->set_limits(limits);
    Base::begin_turn(game, random);
  }

  Choice<G> decide() override {
    clock_.remaining = std::max(0.0, clock_.remaining - turn_clock_.seconds()) + clock_.increment;
    return Base::decide();
  }

 private:
  SearchLimits fixed_limits_;
  GameClock clock_;
  Stopwatch turn_clock_;
};

// Makes a `Base` from the arguments, with a game clock if `clock` has any time on it.
template <GameType G, typename Base, typename... Arguments>
std::unique_ptr<Player<G>> make_player_on(GameClock clock, Arguments&&... arguments) {
  if (clock.remaining > 0)
    return std::make_unique<ClockedPlayer<G, Base>>(clock, std::forward<Arguments>(arguments)...);
  return std::make_unique<Base>(std::forward<Arguments>(arguments)...);
}

}  // namespace gipfel
