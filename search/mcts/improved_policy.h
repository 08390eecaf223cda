#pragma once

#include <algorithm>

#include "search/mcts/tree.h"

// The improved policy (Danihelka et al. 2022) shifts the priors towards the turns that the search
// rates highly. Gumbel search acts on it.
namespace gipfel {

struct ValueScale {
  float visit_offset = 50;
  float scale = 0.1F;
};

// This holds a node's completed Q-values and their transform σ. All untried turns share one value,
// so only the tried ones cost time.
class CompletedQ {
 public:
  CompletedQ(const Node& node, ValueScale scale) {
    float weighted = 0;
    float lowest = 1;
    uint32_t most_visits = 0;
    for (const Edge& edge : node.edges()) {
      weighted += edge.prior * edge.value;
      lowest = std::min(lowest, edge.value);
      highest_ = std::max(highest_, edge.value);
      most_visits = std::max(most_visits, edge.visits);
    }
    const auto visits = static_cast<float>(node.visits);
    const float tried_mean = node.tried == 0 ? 0 : weighted / node.tried_prior;
    untried_ = (node.network_value + visits * tried_mean) / (visits + 1);
    if (node.has_untried()) {
      lowest = std::min(lowest, untried_);
      highest_ = std::max(highest_, untried_);
    }
    slope_ = (scale.visit_offset + static_cast<float>(most_visits)) * scale.scale /
             std::max(highest_ - lowest, 1e-8F);
  }

  // Returns the value that every untried turn is given.
  float untried() const { return untried_; }
  // Returns σ less its maximum at the node, so that its exponential cannot overflow.
  float sigma(float value) const { return slope_ * (value - highest_); }

 private:
  float untried_ = 0;
  float highest_ = -1;
  float slope_ = 0;
};

struct ImprovedPolicy {
  std::vector<PolicyEntry> entries;  // in the order of the turns, without the least likely
  float value = 0;                   // the expected value under this policy
};

// Scales the weights to sum to 1, and then drops the entries that are too small to matter.
void normalise_policy(std::vector<PolicyEntry>& entries);

// The node must be unproven and have an edge.
ImprovedPolicy improved_policy(const Node& node, ValueScale scale);

}  // namespace gipfel
