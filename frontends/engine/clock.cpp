#include "frontends/engine/clock.h"

#include <algorithm>

namespace gipfel {
namespace {

// A game has no fixed length, so each turn plans for this many more.
constexpr double kTurnsAhead = 30;
constexpr double kIncrementShare = 0.8;
// Even an instant answer costs a little, and runners round to milliseconds.
constexpr double kLagPerTurn = 0.001;

}  // namespace

double time_for_turn(GameClock clock, double overhead) {
  const double usable = std::max(0.0, clock.remaining - overhead);
  const double share = usable / kTurnsAhead + kIncrementShare * clock.increment - kLagPerTurn;
  // The increment only arrives after the turn.
  return std::clamp(share, 0.0, usable / 3);
}

double time_within(double movetime, double overhead) {
  return std::max(movetime - overhead, movetime / 2);
}

}  // namespace gipfel
