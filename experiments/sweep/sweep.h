#pragma once

#include "arena/tally.h"
#include "harness/experiment.h"

namespace gipfel {

Kind sweep_kind();

inline constexpr auto kTrialsFolder = "trials";
// Both numbers count from 0.
inline std::string trial_name(size_t variant, size_t seed) {
  return fmt::format("variant-{}-seed-{}", variant + 1, seed + 1);
}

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
  IfAny<std::vector<VariantResult>> variants;  // the highest rated first
  IfAny<Estimate> gain_over_start;             // The first is the best only if this is above 0.
};
GIPFEL_JSON(SweepResult, stage, seed_spread, variants, gain_over_start)

struct SweepFindings : FindingsOf<SweepResult> {
  std::map<std::string, std::string> files() const override;
  void draw(Report& report) const override;
};

}  // namespace gipfel
