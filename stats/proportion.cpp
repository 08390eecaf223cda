#include "stats/proportion.h"

#include <boost/math/distributions/normal.hpp>

#include <algorithm>
#include <cmath>

namespace gipfel {

Estimate wilson_interval(Proportion proportion, double z) {
  const auto [share, trials] = proportion;
  const double centre = (trials * share + z * z / 2) / (trials + z * z);
  const double reach = z * std::sqrt(trials * share * (1 - share) + z * z / 4) / (trials + z * z);
  return {share, std::clamp(centre - reach, 0.0, share), std::clamp(centre + reach, share, 1.0)};
}

Estimate difference_interval(Proportion first, Proportion second, double z) {
  const Estimate a = wilson_interval(first, z);
  const Estimate b = wilson_interval(second, z);
  const double difference = a.value - b.value;
  return {difference, difference - std::hypot(a.value - a.low, b.high - b.value),
          difference + std::hypot(a.high - a.value, b.value - b.low)};
}

double z_for_comparisons(int comparisons) {
  return quantile(complement(boost::math::normal(), 0.025 / std::max(comparisons, 1)));
}

Estimate elo_interval(Proportion proportion) {
  if (proportion.trials == 0) return {0, -kUnknownElo, kUnknownElo};
  if (proportion.share == 0 || proportion.share == 1)
    proportion.share = std::abs(proportion.share - 0.25 / std::max(proportion.trials, 1.0));
  const Estimate score = wilson_interval(proportion);
  return {elo_from_score(score.value), elo_from_score(score.low), elo_from_score(score.high)};
}

}  // namespace gipfel
