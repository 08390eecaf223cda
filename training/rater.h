#pragma once

#include <map>

#include "arena/run_context.h"
#include "training/rating_history.h"
#include "training/train_settings.h"

namespace gipfel {

// Keeps a training run's snapshots, and plays the games that rate them.
class Rater {
 public:
  Rater(const TrainSettings& settings, RunContext& run, RatingHistory& history)
      : settings_(settings), run_(run), history_(history) {}

  // Before any rate(). A history that has no start yet takes `model` for it.
  void begin(const Snapshot& now, const Model& model);

  // Plays for about `seconds`, and at most `most_games`. A stop leaves
  // the history as it was.
  void rate(const Snapshot& now, const Model& model, double seconds, int64_t most_games);

 private:
  void adopt_opponent();
  Path path_of(int snapshot) const;
  Contender contender_for(const Model& model) const;
  std::optional<int> load_next_rival();
  void play(int rival, int64_t games);
  void log();

  const TrainSettings& settings_;
  RunContext& run_;
  RatingHistory& history_;
  std::map<int, Contender> loaded_;  // by snapshot, or RatingMatch::kOpponent
  std::set<int> lost_;               // snapshots whose files cannot be read
};

}  // namespace gipfel
