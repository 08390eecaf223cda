#pragma once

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
  int count = 10;
  int games = 20;
  int final_games = 100;
  int simulations = 400;
  int max_depth = 4;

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

  // Every file that `shards` names. Reading the settings fills it.
  std::vector<Path> shard_files;

  bool plays() const { return shards.empty() || selfplay_after_shards; }
  // Those of the first of `shard_files` that is whole.
  std::vector<PlayedGame> first_games() const;
  void declare(Schema& schema);

 private:
  void complete();
};

}  // namespace gipfel
