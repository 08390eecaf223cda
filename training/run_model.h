#pragma once

#include "training/checkpoint.h"
#include "training/train_context.h"

namespace gipfel {

// The model that a run trains: where it starts from, what its file says of it, and its files.
class RunModel {
 public:
  // Without a checkpoint, it starts from `start_from` or from random weights.
  RunModel(TrainContext& context, std::optional<Checkpoint> last);

  Learner& learner() { return *learner_; }
  int64_t steps() const { return learner_->steps(); }
  Model current() const;
  // The same, with its unseen counts filled in. Training must not go on from it.
  Model for_users() const;
  // Gives new weights to the units that are dead on those positions.
  void revive(std::span<const AnyPosition> positions, Random& random);

  void set_temperature(float temperature) { temperature_ = temperature; }

  bool has_checkpoint() const { return has_checkpoint_; }
  // Writes the model, and the checkpoint with `state` as its progress.
  void write_files(const std::string& state);

 private:
  Checkpoint starting_point() const;

  TrainContext& context_;
  bool has_checkpoint_;
  TrainingRecord earlier_;  // This counts only the samples from before this run.
  float temperature_;
  std::unique_ptr<Learner> learner_;
};

}  // namespace gipfel
