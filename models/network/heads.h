#pragma once

#include <algorithm>
#include <cstring>
#include <limits>

#include "base/error.h"
#include "base/portable_math.h"
#include "models/network/evaluator.h"
#include "models/network/network_shape.h"

// What every network outputs, and how that scores a turn.
namespace gipfel {

inline constexpr int kValueOutput = 0;         // before tanh
inline constexpr int kMoveFeatureOutputs = 1;  // a weight for each MoveFeature
inline constexpr int kActionOutputs = kMoveFeatureOutputs + kMoveFeatureCount;
inline constexpr int kOutputCount = kActionOutputs + kActionCount;
// Training alone has these too: the material to come, and for each spot the logit of a capture.
inline constexpr int kMaterialOutput = kOutputCount;
inline constexpr int kCaptureOutputs = kMaterialOutput + 1;
inline constexpr int kTrainingOutputCount = kCaptureOutputs + kSpotCount;

// A network for potentials goes on with a weight for each StackMoveFeature, and the other planes.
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

// An action encoding's logit is a sum of outputs, each times a factor. Calls `visit(output,
// factor)`.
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
  float logit = -0.0F;  // Adding to this is no work.
  for_each_term(encoding, [&](int output, float factor) { logit += outputs[output] * factor; });
  return logit;
}

// A turn's logit is the highest among its action encodings.
inline void read_outputs(const float* outputs, Leaf& leaf) {
  leaf.value = portable_tanh(outputs[kValueOutput]);
  leaf.visit([&](const auto& turns) {
    leaf.logits.assign(turns.size(), std::numeric_limits<float>::lowest());
    for (const auto& encoding : turns.encodings()) {
      float& logit = leaf.logits[encoding.turn];
      logit = std::max(logit, encoding_logit(outputs, encoding));
    }
  });
}

// An Error if the network cannot see all of it.
inline void check_leaf(const Leaf& leaf, bool network_has_potentials) {
  if (leaf.has_potentials() && !network_has_potentials) throw Error(kLacksPotentials);
}

}  // namespace gipfel
