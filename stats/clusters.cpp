#include "stats/clusters.h"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>

namespace gipfel {

Clusters::Clusters(std::span<const Proportion> clusters) {
  double successes = 0;
  double trials = 0;
  for (const Proportion& cluster : clusters) {
    count_ += cluster.trials > 0 ? 1 : 0;
    successes += cluster.share * cluster.trials;
    trials += cluster.trials;
  }
  if (count_ < 2) return;
  const double share = successes / trials;
  double squares = 0;
  for (const Proportion& cluster : clusters)
    squares += std::pow((share - cluster.share) * cluster.trials / (trials - cluster.trials), 2);
  const double variance = squares * (count_ - 1) / count_;
  effective_trials_ = variance > 0 ? share * (1 - share) / variance : INFINITY;
}

double Clusters::trials_for_interval(double z) const {
  if (count_ < 2) return effective_trials_;
  const double t = quantile(boost::math::students_t(count_ - 1), cdf(boost::math::normal(), z));
  return std::max(1.0, effective_trials_ * (z / t) * (z / t));
}

}  // namespace gipfel
