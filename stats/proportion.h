#pragma once

#include "stats/pairs.h"

namespace gipfel {

// A share of some independent trials.
struct Proportion {
  double share = 0;
  double trials = 0;
};

// Returns Wilson's interval, `z` standard errors to each side. With no trials it is 0 to 1.
Estimate wilson_interval(Proportion proportion, double z = kZ95);

// Returns Newcombe's interval for `first` minus `second`.
Estimate difference_interval(Proportion first, Proportion second, double z);

// Returns the `z` at which that many intervals all hold 95 times in 100 or more (Bonferroni).
double z_for_comparisons(int comparisons);

// Returns the share's interval in logistic Elo. A clean sweep counts as a quarter point short of
// one, to stay finite.
Estimate elo_interval(Proportion proportion);

}  // namespace gipfel
