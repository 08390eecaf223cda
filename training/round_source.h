#pragma once

#include <utility>

#include "arena/run_context.h"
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
  double seconds = 0;  // since the round before, if it is new
};

// For new games.
struct RoundSize {
  int64_t window_games = 0;  // about how many the window holds
  int64_t most_games = 0;    // that the budget has left
};

struct SelfplayHooks {
  std::shared_ptr<const Evaluator> evaluator;
  std::function<bool()> should_stop;  // from any thread
  std::function<void()> on_wait;      // on the calling thread
};

// A training run's games, a round at a time: first the outside shards; then any of its own shards
// that a killed process left beyond its checkpoint; then new self-play.
class RoundSource {
 public:
  RoundSource(const TrainSettings& settings, RunContext& run)
      : settings_(settings), run_(run), store_(run.folder), disk_(settings, run) {}

  // Self-play begins with the first new round, and goes on between the calls. A round has no games
  // if it is told to stop at once.
  Round next(const RoundCursor& cursor, const RoundSize& size, const SelfplayHooks& hooks);
  // Drops the games under way, and any that next() has yet to give.
  void end_selfplay();

  // Any thread may write a round. The calling one must then count it.
  void write(const Round& round, const ParallelFor& parallel) const;
  void count_on_disk(const Round& round);

  bool is_playing() const { return actors_.has_value(); }
  // On the actors, or else on idle threads. It lasts until the next round is asked for.
  ParallelFor parallel_for() const { return actors_ ? actors_->parallel_for() : on_idle_threads; }
  bool has_games_waiting() const { return actors_ && actors_->waiting() > 0; }
  bool has_round_waiting() const {
    return actors_ && std::cmp_greater_equal(actors_->waiting(), round_games_);
  }
  // Summed over the actors: the time for which they waited for the learner.
  double held_seconds() const { return held_seconds_ + (actors_ ? actors_->held_seconds() : 0); }

  // An Error unless the shards that the cursor has passed are still the first in the list.
  void check_outside_shards(const RoundCursor& cursor) const;
  // Reads back the rounds before the cursor, as far as the window wants them.
  void refill(ReplayWindow& window, const TrainProgress& progress) const;

 private:
  bool reads_outside(const RoundCursor& cursor) const;
  std::vector<PlayedGame> read_outside(int64_t number) const;
  std::vector<PlayedGame> read_own(RoundCursor& cursor) const;
  int64_t round_games(const RoundSize& size, int games_in_flight) const;
  std::vector<PlayedGame> play(int64_t first, const RoundSize& size, const SelfplayHooks& hooks);

  const TrainSettings& settings_;
  RunContext& run_;
  ShardStore store_;
  DiskBudget disk_;
  std::optional<Generator> generator_;
  std::optional<Actors> actors_;
  int64_t round_games_ = 0;
  Stopwatch since_round_;
  double held_seconds_ = 0;
};

}  // namespace gipfel
