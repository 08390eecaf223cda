#include "search/tree.h"

#include <algorithm>
#include <functional>
#include <limits>

namespace gipfel {
namespace {

// Captured pieces never return, so nothing before the last capture can come again.
std::span<const Position> since_last_capture(std::span<const Position> positions) {
  const auto material = [](const Position& position) {
    return position.material(Colour::kWhite) + position.material(Colour::kBlack);
  };
  const int now = material(positions.back());
  const auto first = std::ranges::partition_point(
      positions, [&](const Position& position) { return material(position) > now; });
  return {first, positions.end() - 1};
}

bool same(const Position& first, const Position& second) {
  return first.pieces.items[0] == second.pieces.items[0] && first == second;
}

// Four chains in a fixed order: quicker than one, and still the same on every CPU.
template <typename Combine>
float fold(std::span<const float> values, float start, const Combine& combine) {
  std::array<float, 4> chains{start, start, start, start};
  for (; values.size() >= 4; values = values.subspan(4)) {
    for (size_t i = 0; i < 4; ++i) chains[i] = combine(chains[i], values[i]);
  }
  for (const float value : values) chains[0] = combine(chains[0], value);
  return combine(combine(chains[0], chains[1]), combine(chains[2], chains[3]));
}

// Turns logits into weights, the highest of them exactly 1, and returns their sum.
float exponentiate(std::span<float> logits, float temperature) {
  const float highest = fold(logits, logits[0], [](float a, float b) { return a > b ? a : b; });
  const float sharpness = 1 / temperature;
  for (float& logit : logits) logit = portable_exp((logit - highest) * sharpness);
  return fold(logits, 0, std::plus());
}

}  // namespace

Leaf* Tree::reset(const Game& game) {
  rules_ = game.rules();
  history_ = since_last_capture(game.positions());
  nodes_.clear();
  edge_count_ = 0;
  path_.clear();
  return open_node(game.position());
}

void Tree::reserve(size_t bytes) {
  edges_.reserve(bytes / sizeof(Edge) + kMaxChoices);
  nodes_.reserve(bytes / 8 / sizeof(Node));
}

Edge* Tree::add_edges(uint32_t count) {
  edge_count_ += count;
  if (edges_.size() < edge_count_) edges_.resize(edge_count_);
  return &edges_[edge_count_ - count];
}

Leaf* Tree::open_node(const Position& position) {
  Node& node = nodes_.emplace_back();
  node.position = position;
  node.first_edge = edge_count_;
  leaf_.turns.generate(rules_, position);
  if (leaf_.turns.size() == 0) {
    node.proof = Proof::kLoss;
  } else if (const auto win = leaf_.turns.winning_turn()) {
    node.proof = Proof::kWin;
    node.turns_to_end = 1;
    node.edge_count = node.tried = 1;
    *add_edges(1) = Edge{.turn = leaf_.turns[*win], .prior = 1, .value = 1, .proof = Proof::kWin};
  }
  awaits_evaluation_ = node.proof == Proof::kNone;
  return awaits_evaluation_ ? &leaf_ : nullptr;
}

Leaf* Tree::reach_leaf() {
  const Step last = path_.back();
  if (edges_[last.edge].proof != Proof::kNone) {
    back_up(edges_[last.edge].value);
    return nullptr;
  }
  const Position position = play(nodes_[last.node].position, edges_[last.edge].turn);
  if (repeats(position)) {
    back_up(0);
    return nullptr;
  }
  edges_[last.edge].child = static_cast<uint32_t>(nodes_.size());
  if (Leaf* leaf = open_node(position)) return leaf;
  back_up(nodes_.back().proof == Proof::kWin ? -1 : 1);
  prove_path();
  return nullptr;
}

bool Tree::repeats(const Position& position) const {
  return std::ranges::any_of(
             path_, [&](Step step) { return same(nodes_[step.node].position, position); }) ||
         std::ranges::any_of(history_,
                             [&](const Position& earlier) { return same(earlier, position); });
}

void Tree::finish(float policy_temperature) {
  awaits_evaluation_ = false;
  Node& node = nodes_.back();
  node.network_value = leaf_.value;
  node.edge_count = static_cast<uint32_t>(leaf_.turns.size());
  const float share = 1 / exponentiate(leaf_.logits, policy_temperature);
  Edge* const added = add_edges(node.edge_count);
  const auto turns = leaf_.turns.turns();
  const std::span<const float> weights = leaf_.logits;
  uint32_t likeliest = 0;
  for (uint32_t i = 0; i < turns.size(); ++i) {
    added[i] = Edge{.turn = turns[i], .prior = weights[i] * share};
    likeliest =
        std::bit_cast<uint32_t>(weights[i]) == std::bit_cast<uint32_t>(1.0F) ? i : likeliest;
  }
  std::swap(added[0].turn, added[likeliest].turn);
  std::swap(added[0].prior, added[likeliest].prior);
  back_up(-leaf_.value);
}

// `value` is for the player who made the path's last turn.
void Tree::back_up(float value) {
  for (size_t i = path_.size(); i-- > 0; value = -value) {
    Edge& edge = edges_[path_[i].edge];
    ++edge.visits;
    ++nodes_[path_[i].node].visits;
    edge.value += (value - edge.value) / static_cast<float>(edge.visits);
  }
}

void Tree::prove_path() {
  for (size_t i = path_.size(); i-- > 0;) {
    Edge& edge = edges_[path_[i].edge];
    Node& node = nodes_[path_[i].node];
    const bool wins = child(edge).proof == Proof::kLoss;
    edge.proof = wins ? Proof::kWin : Proof::kLoss;
    edge.value = wins ? 1 : -1;
    const auto loses = [](const Edge& each) { return each.proof == Proof::kLoss; };
    if (!wins && !std::ranges::all_of(edges(node), loses)) return;
    node.proof = edge.proof;
    node.turns_to_end = child(proving_edge(node)).turns_to_end + 1;
  }
}

const Edge& Tree::proving_edge(const Node& node) const {
  return *std::ranges::max_element(edges(node), {}, [&](const Edge& edge) {
    if (edge.proof != node.proof) return std::numeric_limits<int>::min();
    const int length = edge.child == 0 ? 0 : child(edge).turns_to_end;
    return node.proof == Proof::kWin ? -length : length;
  });
}

// One step of a selection sort: most nodes never try more than an edge or two.
void Tree::sort_next_untried(const Node& node) {
  if (node.tried == node.edge_count) return;
  const std::span untried(&edges_[node.first_edge + node.tried], node.edge_count - node.tried);
  // Priors are positive, so their bits order as they do, and an integer maximum needs no branch.
  uint64_t best = 0;
  for (uint32_t i = 0; i < untried.size(); ++i) {
    best = std::max(best, uint64_t{std::bit_cast<uint32_t>(untried[i].prior)} << 32 | ~i);
  }
  std::swap(untried.front(), untried[~static_cast<uint32_t>(best)]);
}

void Tree::try_next_at_root(uint32_t edge) { std::swap(edges_[root().tried], edges_[edge]); }

}  // namespace gipfel
