#pragma once

// How long to think. Every time is in seconds, and `overhead` is what the way to the runner and
// back may cost.
namespace gipfel {

struct GameClock {
  double remaining = 0;
  double increment = 0;
};

// Never more than a third of what remains, and zero when the clock is nearly out.
double time_for_turn(GameClock clock, double overhead);

// For `go movetime`: less the overhead, but at least half.
double time_within(double movetime, double overhead);

}  // namespace gipfel
