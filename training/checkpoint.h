#pragma once

#include "training/learner.h"

namespace gipfel {

// Checkpoints use the model file's version.
inline constexpr int kCheckpointVersion = kModelVersion;
inline constexpr auto kCheckpointFile = "checkpoint.safetensors";

// This is thrown when the weights have left the range that a model can hold.
class Diverged : public Error {
 public:
  using Error::Error;
};

// A checkpoint holds all that a run needs to resume in one file, so that its parts can never
// disagree.
struct Checkpoint {
  Model model;
  OptimiserState optimiser;
  std::string progress;  // These are the run's own counters, as text.
};

// Also keeps the previous checkpoint. It throws if a weight is not finite, and then writes nothing.
void save_checkpoint(const Path& path, Checkpoint checkpoint);
Checkpoint load_checkpoint(const Path& path);

}  // namespace gipfel
