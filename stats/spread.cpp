#include "stats/spread.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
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

double PooledSpread::difference_margin(int first_count, int second_count, int comparisons) const {
  const boost::math::students_t student(degrees_of_freedom);
  return quantile(complement(student, 0.025 / std::max(comparisons, 1))) * deviation *
         std::sqrt(1.0 / first_count + 1.0 / second_count);
}

}  // namespace gipfel
