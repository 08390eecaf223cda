#pragma once

#include <map>

#include "arena/pairs.h"
#include "training/rating_history.h"
#include "training/train_settings.h"

namespace gipfel {

// A run keeps the model that it started from under this name.
inline constexpr auto kStartFile = "start.safetensors";

struct RatingPlan {
  double seconds = 0;  // The games take about this long.
  int64_t most_games = 0;
  Workers workers;
  bool is_final = false;
};

// Keeps a training run's snapshots, and plays the games that rate them.
class Rater {
 public:
  Rater(const TrainSettings& settings, RunContext& run, RatingHistory& history)
      : settings_(settings), run_(run), history_(history) {}

  // Throws if the opponent cannot play, or is not the one that the history has met.
  static void check(const TrainSettings& settings, RunContext& run, const RatingHistory& history);

  // This must come before any rate(). A history that has no start yet takes `model` for it.
  void begin(const Snapshot& now, const Model& model);

  // A stop leaves the history as it was.
  void rate(const Snapshot& now, const Model& model, const RatingPlan& plan);

 private:
  void add_snapshot(const Snapshot& now, const Model& model);
  Model load_snapshot(int snapshot) const;
  Path path_of(int snapshot) const;
  Contender contender_for(const Model& model) const;
  std::optional<int> load_rival(bool is_recent);
  void play(int rival, int64_t games, const Workers& workers);
  void log(bool is_final);

  const TrainSettings& settings_;
  RunContext& run_;
  RatingHistory& history_;
  std::map<int, Contender> loaded_;  // The key is a snapshot, or RatingMatch::kOpponent.
  std::set<int> lost_;               // These snapshots' files cannot be read.
};

}  // namespace gipfel
