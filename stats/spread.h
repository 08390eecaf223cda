#pragma once

#include <span>

namespace gipfel {

// How a measurement varies over repeats, such as the seeds of a study.
struct Spread {
  double mean = 0;
  double deviation = 0;  // of the sample; 0 for fewer than two values
  int count = 0;
};

Spread spread_of(std::span<const double> values);

// The pooled spread of groups that share one true deviation.
struct PooledSpread {
  double deviation = 0;
  int degrees_of_freedom = 0;

  // Returns half the interval of the difference between two groups' means, by Student's t, such
  // that `comparisons` of them all hold 95 times in 100. There must be at least one degree of
  // freedom.
  double difference_margin(int first_count, int second_count, int comparisons) const;
};

PooledSpread pool(std::span<const Spread> groups);

}  // namespace gipfel
