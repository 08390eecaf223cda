#pragma once

#include "arena/run_context.h"
#include "selfplay/shard.h"
#include "training/disk_budget.h"
#include "training/progress.h"
#include "training/replay_window.h"
#include "training/train_settings.h"

namespace gipfel {

struct Round {
  std::vector<PlayedGame> games;
  bool is_stored = false;
  RoundCursor after;
  double seconds = 0;  // that it took to play
};

// For new games.
struct RoundSize {
  int64_t window_games = 0;  // about how many the window holds
  int64_t most_games = 0;
};

// A training run's games, a round at a time: first the outside shards; then any of its own shards
// that a killed process left beyond its checkpoint; then new self-play.
class RoundSource {
 public:
  RoundSource(const TrainSettings& settings, RunContext& run)
      : settings_(settings), run_(run), store_(run.folder), disk_(settings, run) {}

  // A round has no games if it is told to stop at once.
  Round next(const RoundCursor& cursor, const RoundSize& size,
             std::shared_ptr<const Evaluator> evaluator, const PlayHooks& hooks) const;
  void store(const Round& round);

  // An Error unless the shards that the cursor has passed are still the first in the list.
  void check_outside_shards(const RoundCursor& cursor) const;
  // Reads back the rounds before the cursor, as far as the window wants them.
  void refill(ReplayWindow& window, const TrainProgress& progress) const;

 private:
  bool reads_outside(const RoundCursor& cursor) const;
  std::vector<PlayedGame> read_outside(int64_t number) const;

  const TrainSettings& settings_;
  RunContext& run_;
  ShardStore store_;
  DiskBudget disk_;
};

}  // namespace gipfel
