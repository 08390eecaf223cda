#pragma once

#include "base/stopwatch.h"
#include "search/tree.h"

namespace gipfel {

class Schema;

struct PuctSettings {
  float exploration = 0.9F;
  float exploration_growth = 0.2F;
  float first_play_urgency = 0.12F;
  float policy_temperature = 3.0F;  // Gumbel search teaches a very sharp policy.
  int tree_megabytes = 1024;

  void declare(Schema& schema);
};

// A search ends at the first limit that it reaches. Zero means no limit.
struct SearchLimits {
  int64_t simulations = 0;
  double seconds = 0;
};

// PUCT search, for play. It also ends when the root is proven or the tree is full.
class PuctPlayer : public Player {
 public:
  PuctPlayer(const PuctSettings& settings, const SearchLimits& limits)
      : settings_(settings), limits_(limits) {}

  void begin_turn(const Game& game, Random& random) override;
  Leaf* next_leaf() override;
  // This and the calls below can also be made while the search goes on, once next_leaf() has been
  // called after the root's evaluation.
  Decision decide() override;

  // The turns that the search expects, starting with its choice.
  std::vector<Turn> principal_variation() const;
  const Tree& tree() const { return tree_; }

 private:
  bool is_done() const;
  uint32_t choose(const Node& node) const;
  const Edge& best_edge(const Node& node) const;

  PuctSettings settings_;
  SearchLimits limits_;
  Tree tree_;
  Leaf* root_leaf_ = nullptr;
  Stopwatch clock_;
};

}  // namespace gipfel
