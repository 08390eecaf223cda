#include "search/clock.h"

#include <algorithm>
#include <cmath>

namespace gipfel {
namespace {

// A game has no fixed length, so each turn plans for this many more.
constexpr double kTurnsAhead = 30;
constexpr double kIncrementShare = 0.8;
// Even an instant answer costs a little, and runners round to milliseconds.
constexpr double kLagPerTurn = 0.001;
constexpr double kMostFactor = 4;
// A turn is of the usual difficulty if the search's choice has this share of the visits.
constexpr double kUsualShare = 0.7;

}  // namespace

TurnTime time_for_turn(GameClock clock, double overhead) {
  const double usable = std::max(0.0, clock.remaining - overhead);
  const double turns =
      clock.turns_to_go > 0 ? std::min<double>(clock.turns_to_go, kTurnsAhead) : kTurnsAhead;
  const double share = usable / turns + kIncrementShare * clock.increment - kLagPerTurn;
  // The increment only arrives after the turn.
  return {std::clamp(share, 0.0, usable / 3), std::clamp(kMostFactor * share, 0.0, usable / 3)};
}

double time_within(double movetime, double overhead) {
  return std::max(movetime - overhead, movetime / 2);
}

double time_factor(double share_of_choice, double flexibility) {
  return std::exp(flexibility * (kUsualShare - share_of_choice));
}

}  // namespace gipfel
