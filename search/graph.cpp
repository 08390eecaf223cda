#include "search/graph.h"

#include <algorithm>
#include <array>

#include "core/rows.h"

namespace gipfel {
namespace {

constexpr uint32_t kDropped = kNoChild;
// Nodes are ranked by the number of binary digits in their visits.
constexpr int kRanks = 33;

}  // namespace

uint32_t Graph::add(const Position& position, uint32_t edge_count) {
  const auto number = static_cast<uint32_t>(nodes_.size());
  Node& node = nodes_.emplace_back();
  node.position = position;
  node.first_edge = edge_count_;
  node.edge_count = edge_count;
  edge_count_ += edge_count;
  if (edges_.size() < edge_count_) edges_.resize(edge_count_);
  if (has_index_) index_.add(position.hash(), number);
  return number;
}

void Graph::clear() {
  nodes_.resize(1);
  edge_count_ = 0;
  if (has_index_) index_.clear();
}

void Graph::reserve(size_t bytes) {
  edges_.reserve(bytes / sizeof(Edge) + kMaxChoices);
  nodes_.reserve(bytes / 8 / sizeof(Node));
}

// A node ranks no higher than the parent that it is found from, so all that is kept stays joined.
std::vector<uint32_t> Graph::numbers_after_pruning(uint32_t root, size_t most_bytes) const {
  constexpr uint32_t kUnseen = kRanks;
  std::vector<uint32_t> ranks(nodes_.size(), kUnseen);
  std::array<std::vector<uint32_t>, kRanks> waiting;
  waiting.back().push_back(root);
  ranks[root] = kRanks - 1;
  size_t bytes = 0;
  uint32_t lowest_kept = kRanks - 1;
  for (uint32_t rank = kRanks; rank-- > 0 && bytes <= most_bytes;) {
    for (size_t i = 0; i < waiting[rank].size() && bytes <= most_bytes; ++i) {
      const Node& node = nodes_[waiting[rank][i]];
      bytes += sizeof(Node) + node.edge_count * sizeof(Edge);
      for (const Edge& edge : edges(node).first(node.tried)) {
        if (!edge.has_child() || ranks[edge.child] != kUnseen) continue;
        const Node& child = nodes_[edge.child];
        if (child.is_on_path) continue;
        const uint32_t own = std::bit_width(child.visits);
        // A proof is only of use with the line that carries it out.
        const bool carries_proof = node.proof != Proof::kNone && edge.proof == node.proof;
        ranks[edge.child] = carries_proof ? rank : std::min(rank, own);
        waiting[ranks[edge.child]].push_back(edge.child);
      }
    }
    if (bytes <= most_bytes) lowest_kept = rank;
  }
  uint32_t next = 1;
  for (uint32_t& rank : ranks) rank = rank >= lowest_kept && rank != kUnseen ? next++ : kDropped;
  return ranks;
}

// In place, so that pruning needs little memory of its own.
uint32_t Graph::prune(uint32_t root, size_t most_bytes) {
  const std::vector<uint32_t> numbers = numbers_after_pruning(root, most_bytes);
  if (has_index_) index_.clear();
  edge_count_ = 0;
  uint32_t kept = 1;
  for (size_t old = 1; old < numbers.size(); ++old) {
    if (numbers[old] == kDropped) continue;
    Node& node = nodes_[kept] = nodes_[old];
    if (node.first_edge != edge_count_) std::ranges::copy(edges(node), edges_.data() + edge_count_);
    node.first_edge = edge_count_;
    edge_count_ += node.edge_count;
    for (Edge& edge : edges(node).first(node.tried)) edge.child = numbers[edge.child];
    if (has_index_) index_.add(node.position.hash(), kept);
    ++kept;
  }
  nodes_.resize(kept);
  return numbers[root];
}

}  // namespace gipfel
