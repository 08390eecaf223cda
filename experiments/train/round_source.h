#pragma once

#include "experiments/run/run.h"
#include "experiments/train/progress.h"
#include "experiments/train/train_settings.h"
#include "selfplay/shard.h"
#include "training/replay_window.h"

namespace gipfel {

struct Round {
  std::vector<PlayedGame> games;
  bool is_stored = false;
  RoundCursor after;
  double seconds = 0;  // that it took to play
};

// A training run's games, a round at a time: first the outside shards; then any of its own shards
// that a killed process left beyond its checkpoint; then new self-play.
class RoundSource {
 public:
  RoundSource(const TrainSettings& settings, Run& run)
      : settings_(settings), run_(run), store_(run.folder.path()) {}

  // New games number at most `most_games`, and there are none if `should_stop` ends play at once.
  Round next(const RoundCursor& cursor, int64_t most_games,
             std::shared_ptr<const Evaluator> evaluator, const std::function<bool()>& should_stop,
             const std::function<void(const PlayedGame&)>& on_game) const;
  void store(const Round& round) const;

  // An Error unless the shards that the cursor has passed are still the first in the list.
  void check_outside_shards(const RoundCursor& cursor) const;
  // Reads back the rounds before the cursor, as far as the window wants them.
  void refill(ReplayWindow& window, const TrainProgress& progress) const;

 private:
  bool reads_outside(const RoundCursor& cursor) const;
  std::vector<PlayedGame> read_own(int64_t number) const;

  const TrainSettings& settings_;
  Run& run_;
  ShardStore store_;
};

}  // namespace gipfel
