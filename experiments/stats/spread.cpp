#include "experiments/stats/spread.h"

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

}  // namespace gipfel
