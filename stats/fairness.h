#pragma once

#include "stats/proportion.h"

namespace gipfel {

enum class Fairness : uint8_t { kUnfair, kFair, kTooFewGames };

// Fair if the whole interval is within `margin` of a half. If not, unfair if it leaves out a half.
Fairness judge_fairness(const Estimate& rate, double margin);

// With this many trials, a 95% interval is fair or unfair whatever the share.
int64_t trials_to_judge(double margin);

}  // namespace gipfel
