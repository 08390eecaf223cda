#pragma once

#include <deque>
#include <memory_resource>

#include "search/mcts/node_index.h"

namespace gipfel {

// The search's memory. Nodes stay where they are until it is pruned. Threads may add to it at once,
// each under its own number; every other change needs them to be at rest.
template <GameType G = Gipf>
class Graph {
 public:
  // Without an index, no node can be found by its position.
  explicit Graph(bool has_index) : has_index_(has_index) { clear(); }

  void set_threads(int threads);

  // The caller fills the node in, and then publishes it.
  Node& add_node(int thread, const G::Position& position, uint32_t turn_count);
  void publish(Node& node) {
    if (has_index_) index_.add(position_of<G>(node).key(), &node);
  }
  // References to the node's other edges do not outlast this call.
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
  // Keeps what `root` leads to, except nodes with too few visits for all to fit in `most_bytes`.
  // Their edges keep their values and proofs. Returns where the root is now.
  Node& prune(Node& root, size_t most_bytes);

  // Both lag by a few nodes for each thread.
  size_t size() const { return size_.load(std::memory_order_relaxed); }
  size_t bytes_used() const { return bytes_.load(std::memory_order_relaxed) + index_.bytes(); }

 private:
  // One thread's memory.
  struct alignas(kCacheLine) Pool {
    Pool();
    std::pmr::monotonic_buffer_resource memory;
    // Outgrown arrays of edges, by the logarithm of their size.
    std::array<std::vector<Edge*>, 8> spare_edges;
    size_t uncounted_nodes = 0;
    size_t uncounted_bytes = 0;
  };

  void* allocate(int thread, size_t bytes);
  Edge* allocate_edges(int thread, uint32_t count);
  Node& move_node(Node& old);

  bool has_index_;
  size_t nodes_between_counts_ = 1;
  NodeIndex index_;
  std::deque<Pool> pools_;
  alignas(kCacheLine) std::atomic<size_t> size_ = 0;
  std::atomic<size_t> bytes_ = 0;
};

}  // namespace gipfel
