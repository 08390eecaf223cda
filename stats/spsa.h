#pragma once

#include <cstdint>
#include <vector>

#include "base/random.h"

// Simultaneous perturbation stochastic approximation, with fishtest's schedule. A seed gives the
// same run on every CPU and C library.
namespace gipfel {

struct SpsaParameter {
  double min = 0;
  double max = 0;
  double c_end = 0;      // how far the last probe is from the value; usually a 20th of the range
  double r_end = 0.002;  // the last step for each net win, as a share of c_end
  bool integer = false;
};

// Two settings to play against each other, on opposite sides of the current values.
struct SpsaProbe {
  std::vector<double> plus;
  std::vector<double> minus;
  std::vector<int> flips;  // 1 where `plus` has the higher value, and -1 where it has the lower
};

class Spsa {
 public:
  // A start outside its range is moved to the nearer end.
  Spsa(std::vector<SpsaParameter> parameters, std::vector<double> start, int64_t total_pairs);

  // Pairs count from 0. Several probes may be made before their results come in.
  SpsaProbe probe(int64_t pair, Random& random) const;
  // `wins_minus_losses` is counted for `plus` against `minus`.
  void update(int64_t pair, const SpsaProbe& played, int wins_minus_losses);

  // Integers keep their fractions here, since a single step is much less than 1.
  const std::vector<double>& values() const { return values_; }

 private:
  // These return c_k / c_end and a_k / a_end, which both fall to 1 at the last pair.
  double reach_factor(int64_t pair) const;
  double gain_factor(int64_t pair) const;

  std::vector<SpsaParameter> parameters_;
  std::vector<double> values_;
  double total_pairs_;
};

}  // namespace gipfel
