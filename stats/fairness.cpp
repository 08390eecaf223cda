#include "stats/fairness.h"

#include <cmath>

namespace gipfel {

Fairness judge_fairness(const Estimate& rate, double margin) {
  if (rate.low >= 0.5 - margin && rate.high <= 0.5 + margin) return Fairness::kFair;
  return rate.low > 0.5 || rate.high < 0.5 ? Fairness::kUnfair : Fairness::kTooFewGames;
}

// With this many trials, the interval reaches half the margin to each side.
int64_t trials_to_judge(double margin) {
  return static_cast<int64_t>(std::ceil(kZ95 / margin * (kZ95 / margin)));
}

}  // namespace gipfel
