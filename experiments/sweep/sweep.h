#pragma once

#include "harness/experiment.h"

namespace gipfel {

Kind sweep_kind();

// A variant's gap to the best, in Elo. The best variant's own gap has no interval.
struct Gap {
  double value = 0;
  IfAny<double> low;
  IfAny<double> high;
};
GIPFEL_JSON(Gap, value, low, high)

struct VariantResult {
  std::string variant;
  size_t number = 0;
  int stage = 0;
  bool dropped = false;
  double elo = 0;
  double seed_spread = 0;
  std::vector<double> seeds;
  IfAny<Gap> behind_best;             // if it played the last ladder
  IfAny<double> behind_when_dropped;  // at an equal budget, in that stage's ladder

  std::string dropping_text() const;
};
GIPFEL_JSON(VariantResult, variant, number, stage, dropped, elo, seed_spread, seeds, behind_best,
            behind_when_dropped)

// The fields are empty until a stage has ended.
struct SweepResult {
  IfAny<int> stage;
  IfAny<double> seed_spread;
  IfAny<std::vector<VariantResult>> variants;  // the best first
};
GIPFEL_JSON(SweepResult, stage, seed_spread, variants)

struct SweepFindings : FindingsOf<SweepResult> {
  std::map<std::string, std::string> files() const override;
  void draw(Report& report) const override;
};

}  // namespace gipfel
