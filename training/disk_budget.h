#pragma once

#include <deque>

#include "arena/run_context.h"
#include "selfplay/shard.h"
#include "training/train_settings.h"

namespace gipfel {

// Keeps a training run within `disk_gigabytes`. Room for the models and checkpoints is reserved
// from the start, and the shards share the rest.
class DiskBudget {
 public:
  // Throws if the models and checkpoints alone would not fit.
  DiskBudget(const TrainSettings& settings, RunContext& run);

  // Counts a shard that has just been written, and deletes old ones to leave room for the next.
  void add(int64_t number);

 private:
  struct Stored {
    int64_t number = 0;
    double bytes = 0;
  };

  void count(int64_t number);

  RunContext& run_;
  ShardStore store_;
  double room_ = 0;
  std::deque<Stored> shards_;
};

}  // namespace gipfel
