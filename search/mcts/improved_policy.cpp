#include "search/mcts/improved_policy.h"

namespace gipfel {
namespace {

// Smaller shares of the policy are dropped: they take most of the space and teach nothing.
constexpr float kSmallestShare = 1.0F / 512;

}  // namespace

ImprovedPolicy improved_policy(const Node& node, ValueScale scale) {
  const CompletedQ completed(node, scale);
  const float untried_factor = portable_exp(completed.sigma(completed.untried()));
  ImprovedPolicy policy;
  auto& entries = policy.entries;
  entries.resize(node.turn_count);
  for (uint32_t i = 0; i < node.turn_count; ++i) {
    const float prior = node.likeliest_prior * packed_weight(node.turns()[i]);
    entries[i] = {i, std::max(prior * untried_factor, 1e-37F)};
  }
  for (const Edge& edge : node.edges()) {
    const float weight = std::max(edge.prior * portable_exp(completed.sigma(edge.value)), 1e-37F);
    entries[edge.turn].probability = edge.proof == Proof::kLoss ? 0 : weight;
    policy.value += entries[edge.turn].probability * (edge.value - completed.untried());
  }
  float total = 0;
  for (const PolicyEntry& entry : entries) total += entry.probability;
  policy.value = std::clamp(completed.untried() + policy.value / total, -1.0F, 1.0F);
  normalise_policy(entries);
  return policy;
}

void normalise_policy(std::vector<PolicyEntry>& entries) {
  float total = 0;
  float heaviest = 0;
  for (const PolicyEntry& entry : entries) {
    total += entry.probability;
    heaviest = std::max(heaviest, entry.probability);
  }
  std::erase_if(entries, [&](const PolicyEntry& entry) {
    return entry.probability < heaviest * kSmallestShare;
  });
  for (PolicyEntry& entry : entries) entry.probability /= total;
  entries.shrink_to_fit();
}

}  // namespace gipfel
