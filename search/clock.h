#pragma once

// These functions manage the engine's time. All times are in seconds, and `overhead` is the time
// that messages to and from the match runner may take.
namespace gipfel {

struct GameClock {
  double remaining = 0;
  double increment = 0;
  int turns_to_go = 0;  // the mover's turns until the clock is refilled; 0 if it never is
};

struct TurnTime {
  double usual = 0;
  double most = 0;  // never more than a third of what remains
};

// Returns the time for one turn, which is zero when the clock is nearly out.
TurnTime time_for_turn(GameClock clock, double overhead);

// Returns the time to search under `go movetime`: that time less the overhead, but at least half.
double time_within(double movetime, double overhead);

// Returns the multiple of its usual time that a search deserves, given the share of the visits that
// its choice has. An obvious turn saves time for a hard one.
double time_factor(double share_of_choice, double flexibility);

}  // namespace gipfel
