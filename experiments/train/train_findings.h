#pragma once

#include "experiments/run/run.h"
#include "experiments/train/progress.h"
#include "experiments/train/train_settings.h"

// What a training run tells its user.
namespace gipfel {

// For the progress line.
std::string train_status(const TrainSettings& settings, const TrainProgress& progress,
                         int64_t window_size);

Findings train_findings(const TrainSettings& settings, const TrainProgress& progress, int64_t steps,
                        const Path& folder);

}  // namespace gipfel
