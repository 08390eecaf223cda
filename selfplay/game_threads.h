#pragma once

#include <array>

#include "base/stopwatch.h"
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
  // Once the source has ended, unfinished games are dropped.
  virtual bool has_ended() = 0;
  virtual void end() = 0;
};

struct Pacing {
  int games_in_flight = 1;  // on each thread
  bool timed = false;
};

Pacing pacing_of(const GameSeries& series);

class GameInFlight;

// One thread's games.
class GameThread {
 public:
  GameThread(GameSource& source, const Pacing& pacing);
  ~GameThread();

  // Takes each game on to its next leaves, and evaluates them or queues them for a device. Returns
  // false if there were none.
  bool play_batch();

 private:
  struct Batch {
    const Evaluator* evaluator = nullptr;
    std::vector<Leaf*> leaves;
    std::vector<double*> clocks;
  };
  struct Submitted {
    std::future<void> done;
    std::vector<double*> clocks;
  };

  void fill_batch_from(std::unique_ptr<GameInFlight>& slot);
  bool ensure_live_game(std::unique_ptr<GameInFlight>& slot);
  Batch& batch_for(const Evaluator* evaluator);
  bool evaluate_batches();
  void submit_batches(std::vector<Submitted>& submitted);
  void wait_for(std::vector<Submitted>& submitted);
  void charge_lap(std::span<double* const> clocks);

  GameSource& source_;
  bool is_timed_;
  int live_games_ = 0;
  std::vector<std::unique_ptr<GameInFlight>> slots_;
  std::vector<Batch> batches_;
  // Each half of the slots has a list, since one half is searched while the other's leaves are on
  // the device.
  std::array<std::vector<Submitted>, 2> submitted_;
  Stopwatch clock_;
};

// Plays on all the threads of the current TBB arena: through `parallel`, or else on idle ones.
void play_games(GameSource& source, const Pacing& pacing, const ParallelFor& parallel = {});

}  // namespace gipfel
