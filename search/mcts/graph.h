#pragma once

#include <deque>
#include <memory_resource>

#include "search/mcts/node_index.h"

namespace gipfel {

// The graph owns the search's nodes and edges. A node keeps its address until the graph is pruned.
// Threads may add to the graph concurrently, each under its own number, but any other change needs
// them all to be idle.
template <GameType G = Gipf>
class Graph {
 public:
  // Without an index, no node can be found by its position.
  explicit Graph(bool has_index) : has_index_(has_index) { clear(); }

  void set_threads(int threads);

  // The caller fills the node in, and then publishes it.
  Node& add_node(int thread, const G::Position& position, uint32_t turn_count);
  // Returns room for that many kept turns, for the caller to fill.
  KeptTurn<G>* add_kept_turns(int thread, Node& node, size_t count);
  void publish(Node& node) {
    if (has_index_) index_.add(position_of<G>(node).key(), &node);
  }
  // This call invalidates references to the node's other edges.
  Edge& add_edge(int thread, Node& node);
  void prefetch(const G::Position& position) const {
    if (has_index_) index_.prefetch(position.key());
  }
  Node* find(const G::Position& position) const {
    return has_index_ ? index_.find<G>(position.key(), position) : nullptr;
  }

  bool is_index_crowded() const { return has_index_ && !index_.has_room_for(size()); }
  void grow_index() { index_.grow(size()); }

  void clear();
  // Keeps the most visited nodes below `root` that fit in `most_bytes`. An edge to a dropped node
  // keeps its value and proof. Returns the root's new address.
  Node& prune(Node& root, size_t most_bytes);

  // These two counts lag by a few nodes for each thread.
  size_t size() const { return size_.load(std::memory_order_relaxed); }
  size_t bytes_used() const { return bytes_.load(std::memory_order_relaxed) + index_.bytes(); }

 private:
  // Each thread allocates from its own pool.
  struct alignas(kCacheLine) Pool {
    Pool();
    std::pmr::monotonic_buffer_resource memory;
    // Outgrown arrays of edges wait here for reuse, indexed by the logarithm of their size.
    std::array<std::vector<Edge*>, 8> spare_edges;
    size_t uncounted_nodes = 0;
    size_t uncounted_bytes = 0;
  };

  void* allocate(int thread, size_t bytes);
  Edge* allocate_edges(int thread, uint32_t count);
  Node& move_node(Node& old);

  bool has_index_;
  NodeIndex index_;
  std::deque<Pool> pools_;
  alignas(kCacheLine) std::atomic<size_t> size_ = 0;
  std::atomic<size_t> bytes_ = 0;
};

}  // namespace gipfel
