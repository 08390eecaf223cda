#pragma once

#include "training/progress.h"
#include "training/train_settings.h"

// What a training run's answer says of how it is going.
namespace gipfel {

struct Problem {
  std::string name;  // This is `stall`, `decline`, `overfitting` or `dead units`.
  std::string text;  // These sentences give the evidence, and what to do.
};

// Says whether the run has used its whole budget, rather than being paused or stopped.
bool is_final(const TrainSettings& settings, const TrainProgress& progress);

std::vector<Problem> problems_of(const TrainSettings& settings, const TrainProgress& progress);

// Says whether the run is still improving. It is empty if that has not been measured, or if
// problems_of names a stall or a decline.
std::string trend_text(const TrainSettings& settings, const TrainProgress& progress);

}  // namespace gipfel
