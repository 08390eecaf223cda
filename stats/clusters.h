#pragma once

#include <span>

#include "stats/proportion.h"

namespace gipfel {

// Trials that come in clusters, such as the games of each of several players, are worth fewer
// independent ones. The clusters stand for others of their kind, so a share's error follows from
// how they differ (Kish's effective sample size, with the jackknife's variance).
class Clusters {
 public:
  // Clusters with no trials are left out.
  explicit Clusters(std::span<const Proportion> clusters);

  // Returns how many independent trials would give the pooled share the same variance. That is
  // infinite if the clusters agree exactly, and 1 if there are fewer than two.
  double effective_trials() const { return effective_trials_; }
  // Few clusters tell their spread poorly. So this returns fewer trials, with which an interval of
  // `z` standard errors is as wide as Student's t makes it.
  double trials_for_interval(double z) const;

 private:
  int count_ = 0;
  double effective_trials_ = 1;
};

}  // namespace gipfel
