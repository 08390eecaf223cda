#pragma once

#include "experiments/balance/balance_settings.h"
#include "harness/run.h"

namespace gipfel {

// 0.1.0 read some variants as other rules than they stand for. In a study that it began, a variant
// that has games keeps the rules of those games, with a warning.
void keep_played_rules(Run& run, BalanceSettings& settings);

}  // namespace gipfel
