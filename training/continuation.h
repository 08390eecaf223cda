#pragma once

#include "base/overrides.h"
#include "training/train_settings.h"

// The defaults that follow from a run's budget, its threads and the model that it starts from.
// Those for random weights would undo a trained model.
namespace gipfel {

// Returns the largest batch that the learner's share of that many threads can use.
int useful_batch(const TrainSettings& settings, int threads);

// Returns the model's own record. A model without one is taken to be well trained, which errs on
// the gentle side.
TrainingRecord training_record(const Model& model);

// Sets the keys that were not given to what suits `settings.start_record` and the budget. `threads`
// is how many will play.
void continuation_defaults(TrainSettings& settings, const GivenKeys& given, int threads);

}  // namespace gipfel
