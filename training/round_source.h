#pragma once

#include <utility>

#include "arena/pairs.h"
#include "selfplay/actors.h"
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
};

struct SelfplayHooks {
  std::shared_ptr<const Evaluator> evaluator;
  std::function<bool()> should_stop;  // Any thread may call this.
  std::function<void()> on_wait;      // Only the thread that asks for a round calls this.
};

// Gives a training run its games, a round at a time. The outside shards come first, then any of the
// run's own shards that a killed process left beyond its checkpoint, and then new self-play.
class RoundSource {
 public:
  RoundSource(const TrainSettings& settings, RunContext& run)
      : settings_(settings), run_(run), store_(run.folder), disk_(settings, run) {}

  // Self-play begins with the first new round, and goes on between the calls. A round has no games
  // if it is told to stop at once.
  Round next(const TrainProgress& progress, int64_t window_samples, const SelfplayHooks& hooks);
  // Drops the games under way, and any that next() has yet to give.
  void end_selfplay();

  // Any thread may write a round. The thread that asked for it must then count it.
  void write(const Round& round, const ParallelFor& parallel) const;
  void count_on_disk(const Round& round);

  bool is_playing() const { return actors_.has_value(); }
  // Returns who can take on other work, until the next round is asked for.
  Workers workers() const {
    return actors_ ? Workers{nullptr, actors_->parallel_for()}
                   : Workers{run_.cluster, on_idle_threads};
  }
  bool has_games_waiting() const { return actors_ && actors_->waiting() > 0; }
  bool has_round_waiting() const {
    return actors_ && std::cmp_greater_equal(actors_->waiting(), round_games_);
  }
  // Returns the time for which the actors waited for the learner, summed over them.
  double held_seconds() const { return held_seconds_ + (actors_ ? actors_->held_seconds() : 0); }

  // Throws unless the shards that the cursor has passed are still the first in the list.
  void check_outside_shards(const RoundCursor& cursor) const;
  // Reads back the rounds before the cursor, as far as the window wants them.
  void refill(ReplayWindow& window, const TrainProgress& progress) const;
  // Adds the newest games of the run in `start_from`, if they were played under this run's rules.
  void inherit(ReplayWindow& window) const;

 private:
  bool reads_outside(const RoundCursor& cursor) const;
  std::vector<PlayedGame> read_outside(const Path& shard) const;
  std::vector<PlayedGame> read_own(RoundCursor& cursor) const;
  SampleBlock samples_of(std::span<const PlayedGame> games) const;
  int64_t round_games(int64_t window_games, int games_in_flight) const;
  std::vector<PlayedGame> play(const TrainProgress& progress, int64_t window_samples,
                               const SelfplayHooks& hooks);
  std::vector<PlayedGame> play_in_lockstep(const Generator& generator,
                                           const TrainProgress& progress,
                                           const SelfplayHooks& hooks) const;

  const TrainSettings& settings_;
  RunContext& run_;
  ShardStore store_;
  DiskBudget disk_;
  std::optional<Generator> generator_;
  std::optional<Actors> actors_;
  int64_t round_games_ = 0;
  double held_seconds_ = 0;
};

}  // namespace gipfel
