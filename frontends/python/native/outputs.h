#pragma once

#include "models/outside/array_evaluator.h"

namespace gipfel::python {

// Each array has a row for each position.
struct OutputArrays {
  std::vector<float> value;
  std::vector<float> action_logits;
  std::vector<float> move_feature_weights;

  void for_each(const auto& visit) {
    visit(kValueName, value, 0);
    visit(kActionLogitsName, action_logits, kActionCount);
    visit(kMoveFeatureWeightsName, move_feature_weights, kMoveFeatureCount);
  }
};

// Runs any evaluator as a function from arrays to arrays. Where no GIPF piece may enter, the logits
// of entering one are 0. Throws an Error for a row that encodes no position.
OutputArrays network_outputs(const Evaluator& evaluator, std::span<const int32_t> board,
                             std::span<const int32_t> counters);

}  // namespace gipfel::python
