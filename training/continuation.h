#pragma once

#include "base/overrides.h"
#include "training/train_settings.h"

// The defaults of a run that starts from a trained model. Those for random weights would undo it.
namespace gipfel {

// The largest that the learner's share of that many threads can use.
int useful_batch(const TrainSettings& settings, int threads);

// The model's own record, or else a guess from its shape that errs on the gentle side.
TrainingRecord training_record(const Model& model);

// Sets the keys that were not given to what suits `settings.start_record` and the budget. `threads`
// is how many will play.
void continuation_defaults(TrainSettings& settings, const GivenKeys& given, int threads);

}  // namespace gipfel
