#include "stats/fairness.h"

#include <algorithm>
#include <cmath>

namespace gipfel {

Fairness judge_fairness(const Estimate& rate, double margin) {
  if (rate.low >= 0.5 - margin && rate.high <= 0.5 + margin) return Fairness::kFair;
  const bool is_unfair = std::abs(rate.value - 0.5) > margin && (rate.low > 0.5 || rate.high < 0.5);
  return is_unfair ? Fairness::kUnfair : Fairness::kTooFewGames;
}

int64_t trials_to_judge(double margin) {
  return static_cast<int64_t>(std::ceil(kZ95 / margin * (kZ95 / margin)));
}

Disagreement disagreement_among(std::span<const Estimate> rates, double margin) {
  double above = 0;  // Some rate is shown to be above this,
  double below = 1;  // and some rate below this.
  for (const Estimate& rate : rates) {
    above = std::max(above, rate.low);
    below = std::min(below, rate.high);
  }
  if (above <= below || (above <= 0.5 + margin && below >= 0.5 - margin))
    return Disagreement::kNone;
  return below < 0.5 && above > 0.5 ? Disagreement::kOnSide : Disagreement::kOnSize;
}

}  // namespace gipfel
