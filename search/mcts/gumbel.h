#pragma once

#include "search/mcts/improved_policy.h"

namespace gipfel {

class Schema;

struct GumbelSettings {
  int considered = 8;
  float noise = 1;
  float policy_temperature = 1.2F;
  ValueScale value;

  void declare(Schema& schema);
};

// Gumbel search uses sequential halving at the root, and yields an improved policy to learn from.
template <GameType G = Gipf>
class GumbelPlayer : public Player<G> {
 public:
  GumbelPlayer(const GumbelSettings& settings, int64_t simulations)
      : settings_(settings),
        simulations_(simulations),
        tree_({.policy_temperature = settings.policy_temperature}) {}

  // The new number holds from the next turn on.
  void set_simulations(int64_t simulations) { simulations_ = simulations; }

  void begin_turn(const GameOf<G>& game, Random& random) override;
  std::span<Leaf* const> next_leaves() override;
  Choice<G> decide() override;
  std::vector<TriedTurn<G>> tried_turns() const override;
  Judge judge() const override { return Judge::kBySearch; }

  const Tree<G>& tree() const { return tree_; }

 private:
  struct Candidate {
    uint32_t turn = 0;
    float perturbed_logit = 0;
    float score = 0;
    uint32_t edge = 0;  // valid once the turn has been tried
  };

  void sample_candidates();
  void sample_candidate(size_t index);
  void rank_candidates();
  bool select_next_candidate();
  uint32_t select_below_root(const Node& node);

  GumbelSettings settings_;
  int64_t simulations_;
  Tree<G> tree_;
  Random* random_ = nullptr;
  Descent<G> descent_;
  Leaf* leaf_ = nullptr;               // The leaf awaits expansion, unless this is null.
  bool holds_root_leaf_ = false;       // next_leaves() has yet to hand out the root.
  std::vector<Candidate> candidates_;  // The remaining candidates come first, the unsampled last.
  std::vector<float> weights_;
  size_t sampled_ = 0;
  size_t remaining_ = 0;
  size_t next_ = 0;
  int phase_ = 0;
  int64_t passes_left_ = 0;
  uint32_t root_edge_ = 0;
};

}  // namespace gipfel
