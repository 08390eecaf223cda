#pragma once

#include <span>

#include "stats/proportion.h"

namespace gipfel {

enum class Fairness : uint8_t { kUnfair, kFair, kTooFewGames };

// A rate is fair if its whole interval is within `margin` of a half. It is unfair if it lies beyond
// the margin, and its interval leaves out a half.
Fairness judge_fairness(const Estimate& rate, double margin);

// With this many trials, a 95% interval reaches half the margin to each side. That decides every
// rate but those just within the margin.
int64_t trials_to_judge(double margin);

enum class Disagreement : uint8_t {
  kNone,
  kOnSize,  // One rate is shown to be beyond the margin, and another to fall short of that one.
  kOnSide,  // That other rate is also shown to favour the other side.
};

// The rates' intervals must hold together.
Disagreement disagreement_among(std::span<const Estimate> rates, double margin);

}  // namespace gipfel
