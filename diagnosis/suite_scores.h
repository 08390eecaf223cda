#pragma once

#include "base/json_fields.h"
#include "diagnosis/suite.h"
#include "models/network/evaluator.h"
#include "models/network/stack_inputs.h"
#include "stats/pairs.h"

namespace gipfel {

// What a network makes of one of a suite's positions, without any search.
struct PositionScore {
  size_t phase = 0;
  double value = 0;
  double label = 0;
  double regret = 0;  // The policy's first choice is worth this much less than the best turn.

  double squared_error() const { return (value - label) * (value - label); }
};

// Returns one score for each position, in the suite's order.
std::vector<PositionScore> score_suite(const Evaluator& evaluator, const Suite& suite);
// Returns the mean squared error of the quick network's values, if the evaluator has one.
std::optional<double> quick_value_error(const Evaluator& evaluator, const Suite& suite);
// Returns the suite's positions as a network sees them.
std::vector<AnyPosition> network_inputs(const Suite& suite);

struct SuiteFigures {
  int64_t positions = 0;
  double value_error = 0;    // This is the mean squared error.
  double policy_regret = 0;  // This is the mean regret.
  // This is the slope of the labels against the values. Below 1, the network is overconfident.
  double calibration = 0;
};
GIPFEL_JSON(SuiteFigures, positions, value_error, policy_regret, calibration)

// The means are not numbers if no score is of that phase.
SuiteFigures figures_of(std::span<const PositionScore> scores, std::optional<size_t> phase = {});

// Both are `scores` less `baseline`, position by position, so the positions' own spread cancels.
struct PairedDifference {
  Estimate value_error;
  Estimate policy_regret;
};
PairedDifference paired_difference(std::span<const PositionScore> scores,
                                   std::span<const PositionScore> baseline);

// One point of a reliability diagram: the mean label of the positions with about that value.
struct CalibrationBin {
  double value = 0;
  Estimate label;
};
std::vector<CalibrationBin> calibration_bins(std::span<const PositionScore> scores);

}  // namespace gipfel
