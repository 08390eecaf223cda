#pragma once

// How long to think. Every time is in seconds, and `overhead` is what the way to the runner and
// back may cost.
namespace gipfel {

struct GameClock {
  double remaining = 0;
  double increment = 0;
};

struct TurnTime {
  double usual = 0;
  double most = 0;  // never more than a third of what remains
};

// Zero when the clock is nearly out.
TurnTime time_for_turn(GameClock clock, double overhead);

// For `go movetime`: less the overhead, but at least half.
double time_within(double movetime, double overhead);

// The multiple of its usual time that a search deserves, when its choice has this share of the
// visits. An obvious turn saves time for a hard one.
double time_factor(double share_of_choice, double flexibility);

}  // namespace gipfel
