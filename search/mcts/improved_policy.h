#pragma once

#include <algorithm>

#include "search/mcts/tree.h"

// The policy that a search's values call for (Danihelka et al. 2022): self-play's training target.
namespace gipfel {

struct ValueScale {
  float visit_offset = 50;
  float scale = 0.1F;
};

// A node's completed values and their transform σ. All untried turns share one value, so this takes
// time only for the tried ones.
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

  // The value of every untried turn.
  float untried() const { return untried_; }
  // σ less its highest value at the node, so that its exponential cannot overflow.
  float sigma(float value) const { return slope_ * (value - highest_); }

 private:
  float untried_ = 0;
  float highest_ = -1;
  float slope_ = 0;
};

struct ImprovedPolicy {
  std::vector<PolicyEntry> entries;  // in the order of the turns, without the least likely
  float value = 0;                   // that it expects
};

// For an unproven node with at least one edge. The priors count raised
// to `prior_power`, which can undo a temperature that the search wanted.
ImprovedPolicy improved_policy(const Node& node, ValueScale scale, float prior_power = 1);

}  // namespace gipfel
