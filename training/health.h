#pragma once

#include "training/progress.h"

// What a training run's answer says of how it is going.
namespace gipfel {

struct Problem {
  std::string name;  // This is `stall`, `decline`, `overfitting` or `dead units`.
  std::string text;  // These sentences give the evidence, and what to do.
};

// A high learning rate hides gains, so a run that `awaits_decay` is not said to have stalled.
std::vector<Problem> problems_of(const TrainProgress& progress, bool awaits_decay = false);

// Says whether the run is still improving. It is empty if that has not been measured, or if
// problems_of names a stall or a decline.
std::string trend_text(const RatingHistory& rating, bool awaits_decay = false);

}  // namespace gipfel
