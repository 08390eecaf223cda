#include "search/mcts/graph.h"

#include <memory>
#include <utility>

#include "core/potentials/stack_game.h"

namespace gipfel {
namespace {

constexpr size_t kFirstBlockBytes = size_t{32} << 10;
// The next search is likely to be about as large as the last, but clearing must stay quick.
constexpr size_t kMostNodesExpected = size_t{1} << 14;
// The shared counters are updated only this often, since that is slow even without contention.
constexpr size_t kNodesBetweenCounts = 16;
// Pruning ranks nodes by the number of binary digits in their visit counts.
constexpr uint32_t kRanks = 33;

// Without huge pages, a large search would spend a tenth of its time on page faults.
class HugePages : public std::pmr::memory_resource {
  void* do_allocate(size_t bytes, size_t /*alignment*/) override {
    return AlignedAllocator<std::byte>().allocate(bytes);
  }
  void do_deallocate(void* block, size_t bytes, size_t /*alignment*/) override {
    AlignedAllocator<std::byte>().deallocate(static_cast<std::byte*>(block), bytes);
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

HugePages huge_pages;

}  // namespace

template <GameType G>
Graph<G>::Pool::Pool() : memory(kFirstBlockBytes, &huge_pages) {}

template <GameType G>
void Graph<G>::set_threads(int threads) {
  while (std::ssize(pools_) < threads) pools_.emplace_back();
}

template <GameType G>
void* Graph<G>::allocate(int thread, size_t bytes) {
  bytes = (bytes + alignof(Node) - 1) / alignof(Node) * alignof(Node);
  pools_[thread].uncounted_bytes += bytes;
  return pools_[thread].memory.allocate(bytes, alignof(Node));
}

template <GameType G>
Node& Graph<G>::add_node(int thread, const G::Position& position, uint32_t turn_count) {
  auto& node = *new (allocate(thread, NodeOf<G>::bytes(turn_count))) NodeOf<G>;
  node.position = position;
  node.turn_count = turn_count;
  if (turn_count > 0)
    std::fill_n(&node.turns()[(turn_count - 1) / kTurnsInBlock * kTurnsInBlock], kTurnsInBlock,
                kTriedTurn);
  if (Pool& pool = pools_[thread]; ++pool.uncounted_nodes >= kNodesBetweenCounts) {
    size_.fetch_add(std::exchange(pool.uncounted_nodes, 0), std::memory_order_relaxed);
    bytes_.fetch_add(std::exchange(pool.uncounted_bytes, 0), std::memory_order_relaxed);
  }
  return node;
}

template <GameType G>
KeptTurn<G>* Graph<G>::add_kept_turns(int thread, Node& node, size_t count) {
  if (count == 0) return nullptr;
  node.kept_count = static_cast<uint8_t>(count);
  return static_cast<NodeOf<G>&>(node).first_kept =
             static_cast<KeptTurn<G>*>(allocate(thread, count * sizeof(KeptTurn<G>)));
}

template <GameType G>
Edge* Graph<G>::allocate_edges(int thread, uint32_t count) {
  auto& spares = pools_[thread].spare_edges;
  const size_t size = std::countr_zero(count);
  if (size >= spares.size() || spares[size].empty())
    return static_cast<Edge*>(allocate(thread, count * sizeof(Edge)));
  Edge* const edges = spares[size].back();
  spares[size].pop_back();
  return edges;
}

template <GameType G>
Edge& Graph<G>::add_edge(int thread, Node& node) {
  if (node.tried == 0) {
    node.first_edge = allocate_edges(thread, 1);
  } else if (std::has_single_bit(node.tried)) {
    Edge* const old = std::exchange(node.first_edge, allocate_edges(thread, 2 * node.tried));
    std::uninitialized_copy_n(old, node.tried, node.first_edge);
    auto& spares = pools_[thread].spare_edges;
    if (const size_t size = std::countr_zero(node.tried); size < spares.size())
      spares[size].push_back(old);
  }
  return *new (node.first_edge + node.tried++) Edge;
}

template <GameType G>
void Graph<G>::clear() {
  if (has_index_) index_.reset(std::min(size(), kMostNodesExpected));
  pools_.clear();
  pools_.emplace_back();
  size_ = bytes_ = 0;
}

// Copies a node into the new pool, and leaves a forwarding pointer in the old one.
template <GameType G>
Node& Graph<G>::move_node(Node& old) {
  Node& node = add_node(0, position_of<G>(old), old.turn_count) = old;
  std::ranges::copy(old.turns(), node.turns().begin());
  std::uninitialized_copy_n(kept_turns<G>(old).begin(), old.kept_count,
                            add_kept_turns(0, node, old.kept_count));
  if (old.tried > 0) {
    node.first_edge = allocate_edges(0, std::bit_ceil(old.tried));
    std::uninitialized_copy_n(old.first_edge, old.tried, node.first_edge);
  }
  if (is_index_crowded()) grow_index();
  publish(node);
  old.has_moved = true;
  old.first_edge = reinterpret_cast<Edge*>(&node);
  return node;
}

// A node ranks no higher than the parent that it is reached from, so the kept nodes stay connected.
template <GameType G>
Node& Graph<G>::prune(Node& root, size_t most_bytes) {
  std::deque<Pool> old_pools;
  old_pools.swap(pools_);
  size_ = std::min<size_t>({size(), root.visits, most_bytes / 4 / sizeof(NodeOf<G>)});
  clear();

  std::array<std::vector<Edge*>, kRanks> waiting;
  const auto keep = [&](Node& old, uint32_t rank) {
    Node& node = move_node(old);
    for (Edge& edge : node.edges()) {
      if (edge.child == nullptr) continue;
      // Keeping the line that leads to a proof saves proving it again.
      const bool carries_proof = node.proof != Proof::kNone && edge.proof == node.proof;
      const uint32_t own = std::bit_width(edge.visits);
      waiting[carries_proof ? rank : std::min(rank, own)].push_back(&edge);
    }
    return &node;
  };
  Node& kept_root = *keep(root, kRanks - 1);
  for (uint32_t rank = kRanks; rank-- > 0;) {
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
    for (size_t i = 0; i < waiting[rank].size(); ++i) {
      Node*& child = waiting[rank][i]->child;
      if (child->has_moved) {
        child = reinterpret_cast<Node*>(child->first_edge);
      } else {
        child = bytes_used() < most_bytes && !child->is_in_history ? keep(*child, rank) : nullptr;
      }
    }
  }
  return kept_root;
}

template class Graph<Gipf>;
template class Graph<Potentials>;

}  // namespace gipfel
