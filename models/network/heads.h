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

inline constexpr int kValueOutput = 0;  // before tanh
inline constexpr int kFactOutputs = 1;  // a weight for each Fact
inline constexpr int kActionOutputs = kFactOutputs + kFactCount;
inline constexpr int kOutputCount = kActionOutputs + kActionCount;
// Training alone has these too: the material to come, and for each spot the logit of a capture.
inline constexpr int kMaterialOutput = kOutputCount;
inline constexpr int kCaptureOutputs = kMaterialOutput + 1;
inline constexpr int kTrainingOutputCount = kCaptureOutputs + kSpotCount;

// A network for potentials goes on with a weight for each StackFact, and the other planes.
inline constexpr int kMoreFactOutputs = kTrainingOutputCount;
inline constexpr int kMoreActionOutputs = kMoreFactOutputs + kMoreFacts;
inline constexpr int kStackOutputCount = kMoreActionOutputs + kStackActionCount - kActionCount;

constexpr int output_count(bool potentials) {
  return potentials ? kStackOutputCount : kTrainingOutputCount;
}
constexpr int action_output(int action) {
  return action + (action < kActionCount ? kActionOutputs : kMoreActionOutputs - kActionCount);
}
constexpr int fact_output(int fact) {
  return fact + (fact < kFactCount ? kFactOutputs : kMoreFactOutputs - kFactCount);
}

// A route's logit is a sum of outputs, each times a factor. Calls `visit(output, factor)`.
void for_each_fact_term(const auto& facts, const auto& visit) {
  constexpr std::remove_cvref_t<decltype(facts)> kNone{};
  if (std::memcmp(facts.data(), kNone.data(), sizeof facts) == 0) return;
  for (int fact = 0; fact < std::ssize(facts); ++fact)
    visit(fact_output(fact), static_cast<float>(facts[fact]));
}
void for_each_term(const Route& route, const auto& visit) {
  visit(kActionOutputs + static_cast<int>(route.action), 1.0F);
  for_each_fact_term(route.facts, visit);
}
void for_each_term(const StackRoute& route, const auto& visit) {
  for (const int action : route.actions()) visit(action_output(action), 1.0F);
  for_each_fact_term(route.facts, visit);
}

float route_logit(const float* outputs, const auto& route) {
  float logit = -0.0F;  // Adding to this is no work.
  for_each_term(route, [&](int output, float factor) { logit += outputs[output] * factor; });
  return logit;
}

// A turn's logit is the highest among its routes.
inline void read_outputs(const float* outputs, Leaf& leaf) {
  leaf.value = portable_tanh(outputs[kValueOutput]);
  leaf.visit([&](const auto& turns) {
    leaf.logits.assign(turns.size(), std::numeric_limits<float>::lowest());
    for (const auto& route : turns.routes()) {
      float& logit = leaf.logits[route.turn];
      logit = std::max(logit, route_logit(outputs, route));
    }
  });
}

// An Error if the network cannot see all of it.
inline void check_leaf(const Leaf& leaf, bool network_has_potentials) {
  if (leaf.has_potentials() && !network_has_potentials) throw Error(kLacksPotentials);
}

}  // namespace gipfel
