#pragma once

#include <span>
#include <vector>

#include "search/player.h"

namespace gipfel {

// What is known for certain, for the player who moves.
enum class Proof : uint8_t { kNone, kWin, kLoss };

// A turn out of a node. Its values are for the player who makes it.
struct Edge {
  Turn turn;
  float prior = 0;
  float value = 0;  // the mean of its visits, or -1 or 1 once it is proven
  uint32_t visits = 0;
  uint32_t child : 30 = 0;  // 0 until it has a node
  Proof proof : 2 = Proof::kNone;
};

static_assert(sizeof(Edge) == 32);

struct Node {
  Position position;
  uint32_t first_edge = 0;
  uint32_t edge_count = 0;
  uint32_t tried = 0;   // The edges that have been visited come first.
  uint32_t visits = 0;  // the sum of its edges' visits
  float network_value = 0;
  float tried_prior = 0;      // the sum of the tried edges' priors
  uint16_t turns_to_end = 0;  // if it is proven
  Proof proof = Proof::kNone;
};

// The search tree under Gumbel and PUCT, which differ only in the edges that they choose.
// A repeated position ends its line with the value 0 and is never a proof.
class Tree {
 public:
  // Starts at the game's position. Returns the root's leaf, or null if it has a winning turn.
  Leaf* reset(const Game& game);

  // One simulation. `choose(node, depth)` returns the number of an edge: a tried one, or the first
  // untried one. Returns a leaf for finish(); or null if the simulation needed no evaluation.
  template <typename Choose>
  Leaf* simulate(const Choose& choose) {
    path_.clear();
    uint32_t index = 0;
    do {
      Node& node = nodes_[index];
      const uint32_t chosen = choose(node, path_.size());
      const Edge& edge = edges_[node.first_edge + chosen];
      path_.push_back({index, node.first_edge + chosen});
      if (chosen == node.tried) {
        ++node.tried;
        node.tried_prior += edge.prior;
        sort_next_untried(node);
      }
      index = edge.proof == Proof::kNone ? edge.child : 0;
    } while (index != 0);
    return reach_leaf();
  }

  // Adds the evaluated leaf to the tree. A temperature above 1 flattens the priors.
  void finish(float policy_temperature);
  bool awaits_evaluation() const { return awaits_evaluation_; }

  const Node& root() const { return nodes_.front(); }
  const Node& child(const Edge& edge) const { return nodes_[edge.child]; }
  // The first untried edge is the one with the highest prior.
  std::span<const Edge> edges(const Node& node) const {
    return {&edges_[node.first_edge], node.edge_count};
  }
  // Makes that untried root edge the first untried one.
  void try_next_at_root(uint32_t edge);

  // The quickest win or the longest defence. The node must be proven, with edges.
  const Edge& proving_edge(const Node& node) const;
  // Growing a large tree copies it, which a search on the clock has no time for. Memory that is
  // reserved and never used costs nothing.
  void reserve(size_t bytes);
  size_t bytes_used() const { return nodes_.size() * sizeof(Node) + edge_count_ * sizeof(Edge); }

 private:
  struct Step {
    uint32_t node;
    uint32_t edge;
  };

  Leaf* reach_leaf();
  Leaf* open_node(const Position& position);
  Edge* add_edges(uint32_t count);
  bool repeats(const Position& position) const;
  void back_up(float value);
  void prove_path();
  void sort_next_untried(const Node& node);

  Rules rules_;
  std::span<const Position> history_;  // earlier positions of the game that could come again
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;  // It only grows, which saves clearing them for each turn.
  uint32_t edge_count_ = 0;
  std::vector<Step> path_;
  Leaf leaf_;
  bool awaits_evaluation_ = false;
};

}  // namespace gipfel
