#pragma once

#include "training/learner.h"

namespace gipfel {

// That of its model.
inline constexpr int kCheckpointVersion = kModelVersion;
inline constexpr auto kCheckpointFile = "checkpoint.safetensors";

// The weights have left the range that a model can hold.
class Diverged : public Error {
 public:
  using Error::Error;
};

// All that a run needs to resume, in one file, so that its parts can never disagree.
struct Checkpoint {
  Model model;
  OptimiserState optimiser;
  std::string progress;  // the run's own counters, as text
};

// Keeps the checkpoint before it. Weights that are not finite are an Error, and leave the file as
// it was.
void save_checkpoint(const Path& path, Checkpoint checkpoint);
Checkpoint load_checkpoint(const Path& path);

}  // namespace gipfel
