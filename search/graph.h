#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/turn.h"
#include "search/node_index.h"

// The search's memory: positions, and the turns between them.
namespace gipfel {

// What is known for certain, for the player who moves.
enum class Proof : uint8_t { kNone, kWin, kLoss };

inline constexpr uint32_t kNoChild = 0;  // Nodes are numbered from 1.
inline constexpr uint32_t kAwaitedChild = (1U << 30) - 1;

// A turn out of a node. Its values are for the player who makes it.
struct Edge {
  Turn turn;
  float prior = 0;
  float value = 0;  // its child's when it was last visited, or -1 or 1 once it is proven
  uint32_t visits = 0;
  uint32_t child : 30 = kNoChild;
  Proof proof : 2 = Proof::kNone;

  bool has_child() const { return child != kNoChild && child != kAwaitedChild; }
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
  double value_sum = 0;       // the network's value, and each edge's times its visits
  uint16_t turns_to_end = 0;  // if it is proven
  Proof proof = Proof::kNone;
  bool is_on_path = false;  // before the root in the game, or above the descent that is under way

  float value() const { return static_cast<float>(value_sum) / static_cast<float>(visits + 1); }
};

class Graph {
 public:
  // Without an index, no node can be found by its position.
  explicit Graph(bool has_index) : has_index_(has_index) {}

  Node& node(uint32_t number) { return nodes_[number]; }
  const Node& node(uint32_t number) const { return nodes_[number]; }
  Edge& edge(uint32_t number) { return edges_[number]; }
  std::span<Edge> edges(const Node& node) {
    return {edges_.data() + node.first_edge, node.edge_count};
  }
  std::span<const Edge> edges(const Node& node) const {
    return {edges_.data() + node.first_edge, node.edge_count};
  }

  // The caller fills the edges in. References to nodes and edges do not outlast this call.
  uint32_t add(const Position& position, uint32_t edge_count);
  std::optional<uint32_t> find(const Position& position) const {
    if (!has_index_) return std::nullopt;
    return index_.find(position.hash(),
                       [&](uint32_t number) { return nodes_[number].position == position; });
  }

  void clear();
  // Keeps what `root` leads to, except nodes with too few visits for all to fit in `most_bytes`.
  // Their edges keep their values. Returns the root's new number.
  uint32_t prune(uint32_t root, size_t most_bytes);

  // Growing copies the graph, which a search on the clock has no time for. Memory that is reserved
  // and never used costs nothing.
  void reserve(size_t bytes);
  size_t size() const { return nodes_.size() - 1; }
  size_t bytes_used() const {
    return nodes_.size() * sizeof(Node) + edge_count_ * sizeof(Edge) + index_.bytes();
  }

 private:
  std::vector<uint32_t> numbers_after_pruning(uint32_t root, size_t most_bytes) const;

  bool has_index_;
  NodeIndex index_;
  std::vector<Node> nodes_{1};
  std::vector<Edge> edges_;  // in the order of their nodes; it only grows, which saves clearing
  uint32_t edge_count_ = 0;
};

}  // namespace gipfel
