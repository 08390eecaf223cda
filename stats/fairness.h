#pragma once

#include "stats/proportion.h"

namespace gipfel {

enum class Fairness : uint8_t { kUnfair, kFair, kTooFewGames };

// A rate is fair if its whole interval is within `margin` of a half. Otherwise it is unfair if the
// interval leaves out a half.
Fairness judge_fairness(const Estimate& rate, double margin);

// With this many trials, a 95% interval is fair or unfair whatever the share.
int64_t trials_to_judge(double margin);

}  // namespace gipfel
