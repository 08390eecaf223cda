#pragma once

#include <algorithm>
#include <cstring>
#include <limits>

#include "base/error.h"
#include "base/portable_math.h"
#include "models/network/evaluator.h"
#include "models/network/network_shape.h"

// This header lays out every network's outputs, and turns them into a value and logits.
namespace gipfel {

inline constexpr int kValueOutput = 0;         // The value is the tanh of this output.
inline constexpr int kMoveFeatureOutputs = 1;  // Each MoveFeature has a weight.
inline constexpr int kActionOutputs = kMoveFeatureOutputs + kMoveFeatureCount;
inline constexpr int kOutputCount = kActionOutputs + kActionCount;
// Only training uses the auxiliary outputs: the future material, and each spot's logit of a
// capture.
inline constexpr int kMaterialOutput = kOutputCount;
inline constexpr int kCaptureOutputs = kMaterialOutput + 1;
inline constexpr int kTrainingOutputCount = kCaptureOutputs + kSpotCount;

// A network for potentials also outputs a weight for each StackMoveFeature, and the other planes'
// actions.
inline constexpr int kMoreMoveFeatureOutputs = kTrainingOutputCount;
inline constexpr int kMoreActionOutputs = kMoreMoveFeatureOutputs + kMoreMoveFeatures;
inline constexpr int kStackOutputCount = kMoreActionOutputs + kStackActionCount - kActionCount;

constexpr int output_count(bool potentials) {
  return potentials ? kStackOutputCount : kTrainingOutputCount;
}
constexpr int action_output(int action) {
  return action + (action < kActionCount ? kActionOutputs : kMoreActionOutputs - kActionCount);
}
constexpr int move_feature_output(int feature) {
  return feature + (feature < kMoveFeatureCount ? kMoveFeatureOutputs
                                                : kMoreMoveFeatureOutputs - kMoveFeatureCount);
}

// An action encoding's logit is a sum of outputs, each times a factor. These functions call
// `visit(output, factor)` for each term.
void for_each_feature_term(const auto& move_features, const auto& visit) {
  constexpr std::remove_cvref_t<decltype(move_features)> kNone{};
  if (std::memcmp(move_features.data(), kNone.data(), sizeof move_features) == 0) return;
  for (int feature = 0; feature < std::ssize(move_features); ++feature)
    visit(move_feature_output(feature), static_cast<float>(move_features[feature]));
}
void for_each_term(const ActionEncoding& encoding, const auto& visit) {
  visit(kActionOutputs + static_cast<int>(encoding.action), 1.0F);
  for_each_feature_term(encoding.move_features, visit);
}
void for_each_term(const StackActionEncoding& encoding, const auto& visit) {
  for (const int action : encoding.actions()) visit(action_output(action), 1.0F);
  for_each_feature_term(encoding.move_features, visit);
}

float encoding_logit(const float* outputs, const auto& encoding) {
  float logit = -0.0F;  // The compiler can drop an addition to -0, but not one to +0.
  for_each_term(encoding, [&](int output, float factor) { logit += outputs[output] * factor; });
  return logit;
}

// A turn's logit is the highest among its action encodings.
inline void read_outputs(const float* outputs, Leaf& leaf, float temperature = kUsualTemperature) {
  leaf.temperature = temperature;
  leaf.value = portable_tanh(outputs[kValueOutput]);
  leaf.visit([&](const auto& turns) {
    leaf.logits.assign(turns.size(), std::numeric_limits<float>::lowest());
    for (const auto& encoding : turns.encodings()) {
      float& logit = leaf.logits[encoding.turn];
      logit = std::max(logit, encoding_logit(outputs, encoding));
    }
  });
}

// Throws if the leaf has potentials and the network has no inputs for them.
inline void check_leaf(const Leaf& leaf, bool network_has_potentials) {
  if (leaf.has_potentials() && !network_has_potentials) throw Error(kLacksPotentials);
}

}  // namespace gipfel
