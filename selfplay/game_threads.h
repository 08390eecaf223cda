#pragma once

#include "selfplay/game_runner.h"

namespace gipfel {

struct NumberedPlan {
  uint64_t index = 0;
  GamePlan plan;
};

// Where threads get their games and leave the results. Any thread may call it.
class GameSource {
 public:
  virtual ~GameSource() = default;

  // A thread that `is_idle` has no other game, so it may be kept waiting, and ends if it gets none.
  virtual std::optional<NumberedPlan> next(bool is_idle) = 0;
  virtual void hand_in(PlayedGame&& played) = 0;
  // Once it has, unfinished games are dropped.
  virtual bool has_ended() = 0;
  virtual void end() = 0;
};

struct Pacing {
  int games_in_flight = 1;  // on each thread
  bool timed = false;
};

// Plays on all the threads of the current TBB arena. The calling one first does `meanwhile`.
void play_games(GameSource& source, const Pacing& pacing,
                const std::function<void()>& meanwhile = {});

}  // namespace gipfel
