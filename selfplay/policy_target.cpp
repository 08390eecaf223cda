#include "selfplay/policy_target.h"

#include "search/mcts/improved_policy.h"

namespace gipfel {
namespace {

// The slope is at least this. It is steeper where the turns' values lie close together, as all of a
// young network's do, so that one standard deviation is worth kLogitsPerDeviation.
constexpr float kLeastSlope = 7;
constexpr float kLogitsPerDeviation = 1.2F;
constexpr float kLeastDeviation = 0.02F;
// An untried turn loses this many logits against a tried one of average value.
constexpr float kUntriedPenalty = 0.8F;

// Values are compared as log-odds, so that turns still differ in a game that is nearly decided.
float stretched(float value) {
  constexpr float kShrink = 0.95F;
  return portable_log((1 + kShrink * value) / (1 - kShrink * value)) / 2;
}

}  // namespace

std::vector<PolicyEntry> policy_target(const Node& root, float prior_power) {
  if (root.proof != Proof::kNone) return {{proving_edge(root).turn, 1}};
  float weight = 1e-12F;
  float sum = weight * stretched(root.network_value);
  float squares = 0;
  for (const Edge& edge : root.edges()) {
    if (edge.proof == Proof::kLoss || edge.visits == 0) continue;
    const float value = stretched(edge.value);
    weight += edge.prior;
    sum += edge.prior * value;
    squares += edge.prior * value * value;
  }
  const float mean = sum / weight;
  const float variance =
      std::max(squares / weight - mean * mean, kLeastDeviation * kLeastDeviation);
  const float slope = std::max(kLeastSlope, kLogitsPerDeviation / std::sqrt(variance));

  std::vector<float> logits(root.turn_count);
  for (uint32_t i = 0; i < root.turn_count; ++i)
    logits[i] = prior_power * packed_logit(root.turns()[i]);
  for (const Edge& edge : root.edges()) {
    float& logit = logits[edge.turn];
    logit = prior_power * portable_log(std::max(edge.prior / root.likeliest_prior, 1e-37F));
    if (edge.proof == Proof::kLoss) {
      logit = std::numeric_limits<float>::lowest();
    } else if (edge.visits > 0) {
      logit += slope * (stretched(edge.value) - mean) + kUntriedPenalty;
    }
  }
  const float highest = std::ranges::max(logits);
  std::vector<PolicyEntry> target(root.turn_count);
  for (uint32_t i = 0; i < root.turn_count; ++i)
    target[i] = {i, portable_exp(std::max(logits[i] - highest, -40.0F))};
  normalise_policy(target);
  return target;
}

}  // namespace gipfel
