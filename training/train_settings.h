#pragma once

#include "arena/player_settings.h"
#include "arena/time_estimates.h"
#include "base/files.h"
#include "models/inference.h"
#include "selfplay/generator.h"
#include "training/settings.h"

namespace gipfel {

// Training ends at the first limit that it reaches. Zero means no limit.
struct Budget {
  double seconds = 0;
  double cpu_seconds = 0;
  int64_t games = 0;
  int64_t positions = 0;
  double pause_at = 1;

  // Returns how many games may still be played, which is at least one.
  int64_t games_left(int64_t played) const;
  void declare(Schema& schema);
};

struct ProgressMatchSettings {
  // A run from random weights may take this many snapshots before its first regular one.
  static constexpr int kMostEarly = 12;

  int count = 10;
  std::vector<PlayerSettings> opponent;  // It holds none, or one.
  double rating_share = 0.04;
  int rating_games = 2000;
  int rating_simulations = 64;

  // These are for the matches against `classic`.
  int games = 0;
  int final_games = 20;
  int simulations = 64;
  int max_depth = 4;

  int64_t most_final_rating_games() const { return int64_t{4} * rating_games; }
  void declare(Schema& schema);
};

struct TrainSettings {
  int64_t seed = 1;
  RulesMix rules;
  Budget budget;
  NetworkShape network;
  std::string start_from;
  std::vector<std::string> shards;
  bool selfplay_after_shards = false;
  Inference inference = Inference::kAuto;
  Device device = Device::kAuto;
  int round_games = 0;
  bool records = true;
  double checkpoint_seconds = 30;
  double disk_gigabytes = 20;
  SelfplaySettings selfplay;
  TrainingSettings training;
  ProgressMatchSettings matches;

  // A run that resumes does not read `start_from`, which may have changed or gone.
  bool resumes = false;
  // A study sets this, since its results would otherwise depend on when its training was stopped.
  bool must_repeat = false;
  // Reading the settings fills in the next three. These are the files that `shards` names.
  std::vector<Path> shard_files;
  // This says how the model of `start_from` was trained.
  TrainingRecord start_record;
  // This says whether the pie rule was taken out of `rules`.
  bool had_pie = false;
  // Plans assume games of this length, unless the start has been tried under the rules.
  double game_turns = kUsualGameTurns;

  Path start_path() const;
  // Returns the model of `start_from`, grown to `network`; or else random weights.
  Model unscaled_start() const;
  // Returns that model as the run first plays it, with its logits scaled to suit the targets.
  Model start_model() const;
  // Returns the run folder that holds the model of `start_from`, if there is one.
  std::optional<Path> start_run() const;
  bool plays() const { return shards.empty() || selfplay_after_shards; }
  // In lockstep, playing and learning take turns, and each round begins from just what a resumed
  // run would find. The model is then the same however often the run is stopped.
  bool is_lockstep() const {
    return must_repeat && shards.empty() && budget.seconds == 0 && budget.cpu_seconds == 0;
  }
  // Returns the games of the first of `shard_files` that is whole.
  std::vector<PlayedGame> first_games() const;
  // Estimates how many samples the shards and the budget's counts allow, which may be infinite.
  double most_samples() const;
  // Returns the cost of playing and learning one sample, in simulations, with `simulations` in a
  // full search.
  double simulations_per_sample(double simulations) const;
  // Returns the part of that cost which is learning.
  double learning_per_sample() const;
  // Returns how many threads a step must be cut for, if the learner is to keep up with that many in
  // all.
  int learner_threads(int threads) const;
  // Unless `inference` says otherwise, a line network plays in int8 wherever it learns.
  Inference playing_inference() const {
    return inference == Inference::kAuto && network.family().int8_evaluator != nullptr
               ? Inference::kInt8
               : inference;
  }
  // Returns an evaluator that other ranks can make too.
  std::shared_ptr<const Evaluator> shared_evaluator(const Model& model, Cluster* cluster) const;
  void declare(Schema& schema);

 private:
  void complete();
};

// Returns the smallest form in which such a model can be sent or kept.
inline Storage smallest_storage(const NetworkShape& shape) {
  return shape.family().quantise != nullptr ? Storage::kQuantised : Storage::kFloat;
}

}  // namespace gipfel
