#pragma once

#include "arena/player_settings.h"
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

  void declare(Schema& schema);
};

struct ProgressMatchSettings {
  // Snapshots that a run from random weights may take before its first regular one.
  static constexpr int kMostEarly = 12;

  int count = 10;
  std::vector<PlayerSettings> opponent;  // none, or one
  double rating_share = 0.04;
  int rating_games = 2000;
  int rating_simulations = 8;

  // Against `classic`.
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

  // Then `start_from` is not read: it may have changed or gone.
  bool resumes = false;
  // Every file that `shards` names. Reading the settings fills it.
  std::vector<Path> shard_files;
  // Likewise, how the model of `start_from` was trained.
  TrainingRecord start_record;
  // Likewise, whether the pie rule was taken out of `rules`.
  bool had_pie = false;

  Path start_path() const;
  bool plays() const { return shards.empty() || selfplay_after_shards; }
  // Those of the first of `shard_files` that is whole.
  std::vector<PlayedGame> first_games() const;
  // Roughly, as far as the shards and the budget's counts limit them; infinite if they do not.
  double most_samples() const;
  // The work of playing and learning one sample, with `simulations` in a full search.
  double simulations_per_sample(double simulations) const;
  // The part of that which is learning.
  double learning_per_sample() const;
  // The threads that a step must be cut for, if the learner is to keep up with that many in all.
  int learner_threads(int threads) const;
  // Unless `inference` says otherwise, a line network plays in int8 wherever it learns.
  Inference playing_inference() const {
    return inference == Inference::kAuto && network.family().int8_evaluator != nullptr
               ? Inference::kInt8
               : inference;
  }
  // One that other ranks can make too.
  std::shared_ptr<const Evaluator> shared_evaluator(const Model& model, Cluster* cluster) const;
  void declare(Schema& schema);

 private:
  void complete();
};

// The smallest form in which such a model can be sent or kept.
inline Storage smallest_storage(const NetworkShape& shape) {
  return shape.family().quantise != nullptr ? Storage::kQuantised : Storage::kFloat;
}

}  // namespace gipfel
