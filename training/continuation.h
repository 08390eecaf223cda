#pragma once

#include "training/train_settings.h"

// The defaults of a run that starts from a trained model. Those for random weights would undo it.
namespace gipfel {

// The largest that the learner's share of that many threads can use.
int useful_batch(const TrainSettings& settings, int threads);

// The model's own record, or else a guess from its shape that errs on the gentle side.
TrainingRecord training_record(const Model& model);

// Settings, as in a file, for the keys that the user left out. `settings` holds the user's over the
// usual defaults, and `threads` is how many will play.
Value continuation_defaults(const TrainingRecord& start, const TrainSettings& settings,
                            int threads);

}  // namespace gipfel
