#pragma once

#include <cstddef>

#include "stats/pairs.h"

namespace gipfel {

// The variance of a pair's score, as a share of the most that its mean m allows, m(1 - m). It is 1
// if both games always have the same winner, and near 0 if the opening decides them.
struct Dispersion {
  static constexpr double kOfIndependentGames = 0.5;

  double observed = 0;  // the sum of squared deviations
  double possible = 0;  // what that sum would be, on average, at a dispersion of 1

  // Fitting `mean` to these same pairs took `degrees_used` degrees of freedom.
  static Dispersion around(double mean, const Pentanomial& result, double degrees_used) {
    Dispersion dispersion;
    for (size_t bin = 0; bin < result.bins.size(); ++bin) {
      const double deviation = bin_score(bin) - mean;
      dispersion.observed += static_cast<double>(result.bins[bin]) * deviation * deviation;
    }
    dispersion.possible = (static_cast<double>(result.pairs()) - degrees_used) * mean * (1 - mean);
    return dispersion;
  }

  // The prior weighs as much as four pairs of an even match. It rules where the pairs say little,
  // so a short match, a sweep or a run of split pairs never claims a variance of zero.
  double shrunk_towards(double prior) const { return (observed + prior) / (possible + 1); }
};

}  // namespace gipfel
