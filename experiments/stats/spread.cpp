#include "experiments/stats/spread.h"

#include <array>
#include <cmath>
#include <numeric>

namespace gipfel {

Spread spread_of(std::span<const double> values) {
  if (values.empty()) return {};
  const auto count = static_cast<int>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, count < 2 ? 0 : std::sqrt(squares / (count - 1)), count};
}

PooledSpread pool(std::span<const Spread> groups) {
  double squares = 0;
  int freedom = 0;
  for (const Spread& group : groups) {
    if (group.count < 2) continue;
    squares += group.deviation * group.deviation * (group.count - 1);
    freedom += group.count - 1;
  }
  return {freedom == 0 ? 0 : std::sqrt(squares / freedom), freedom};
}

double PooledSpread::difference_margin(int first_count, int second_count) const {
  // The 97.5% quantile: tabled while it changes fast, then by its series in 1 / freedom.
  constexpr std::array kQuantiles{12.706, 4.303, 3.182, 2.776, 2.571};
  const double inverse = 1.0 / degrees_of_freedom;
  const double quantile = degrees_of_freedom <= std::ssize(kQuantiles)
                              ? kQuantiles.at(degrees_of_freedom - 1)
                              : 1.96 + inverse * (2.372 + inverse * (2.823 + inverse * 2.556));
  return quantile * deviation * std::sqrt(1.0 / first_count + 1.0 / second_count);
}

}  // namespace gipfel
