#pragma once

#include <algorithm>
#include <limits>

#include "base/portable_math.h"
#include "models/network/evaluator.h"

// What every network outputs, and how that scores a turn.
namespace gipfel {

inline constexpr int kValueOutput = 0;  // before tanh
inline constexpr int kFactOutputs = 1;  // a weight for each Fact
inline constexpr int kActionOutputs = kFactOutputs + kFactCount;
inline constexpr int kOutputCount = kActionOutputs + kActionCount;
// Training alone has these too: the material to come, and for each spot the logit of a capture.
inline constexpr int kMaterialOutput = kOutputCount;
inline constexpr int kCaptureOutputs = kMaterialOutput + 1;
inline constexpr int kTrainingOutputCount = kCaptureOutputs + kSpotCount;

inline float route_logit(const float* outputs, Action action, const Facts& facts) {
  float logit = outputs[kActionOutputs + static_cast<int>(action)];
  if (std::bit_cast<uint64_t>(facts) == 0) return logit;
  for (int fact = 0; fact < kFactCount; ++fact) {
    logit += outputs[kFactOutputs + fact] * static_cast<float>(facts[fact]);
  }
  return logit;
}

// A turn's logit is the highest among its routes.
inline void read_outputs(const float* outputs, Leaf& leaf) {
  leaf.value = portable_tanh(outputs[kValueOutput]);
  leaf.logits.assign(leaf.turns.size(), std::numeric_limits<float>::lowest());
  for (const Route& route : leaf.turns.routes()) {
    float& logit = leaf.logits[route.turn];
    logit = std::max(logit, route_logit(outputs, route.action, route.facts));
  }
}

}  // namespace gipfel
