#include "experiments/stats/spread.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace gipfel {
namespace {

// The chance that Student's t lies within ±√freedom · tan(angle), by its finite series.
double t_chance_within(double angle, int freedom) {
  const bool is_odd = freedom % 2 == 1;
  const double cosine = std::cos(angle);
  double sum = 0;
  double term = is_odd ? cosine : 1;
  for (int power = is_odd ? 1 : 0; power <= freedom - 2; power += 2) {
    sum += term;
    term *= cosine * cosine * (power + 1) / (power + 2);
  }
  return is_odd ? (angle + std::sin(angle) * sum) * 2 / std::numbers::pi : std::sin(angle) * sum;
}

}  // namespace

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
  const double inside = 1 - 0.05 / std::max(comparisons, 1);
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int step = 0; step < 50; ++step) {
    const double middle = (low + high) / 2;
    (t_chance_within(middle, degrees_of_freedom) < inside ? low : high) = middle;
  }
  const double quantile = std::sqrt(degrees_of_freedom) * std::tan(high);
  return quantile * deviation * std::sqrt(1.0 / first_count + 1.0 / second_count);
}

}  // namespace gipfel
