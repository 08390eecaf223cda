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

}  // namespace gipfel
