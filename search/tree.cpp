#include "search/tree.h"

#include <algorithm>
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

}  // namespace

void Tree::reset(const Game& game, Probe& probe) {
  rules_ = game.rules();
  root_turn_ = game.turns().size();
  history_ = since_last_capture(game.positions());
  graph_.clear();
  root_ = kNoChild;
  probe.path.clear();
  probe.position = game.position();
}

bool Tree::advance(const Game& game) {
  if (root_ == kNoChild || game.rules() != rules_ || game.turns().size() < root_turn_ ||
      game.positions()[root_turn_] != root().position) {
    return false;
  }
  const auto found = graph_.find(game.position());
  if (!found) return false;
  root_ = *found;
  root_turn_ = game.turns().size();
  history_ = since_last_capture(game.positions());
  for (const Position& earlier : history_) {
    if (const auto number = graph_.find(earlier)) graph_.node(*number).is_on_path = true;
  }
  return true;
}

// One step of a selection sort: most nodes never try more than an edge or two.
void Tree::try_next_edge(Node& node) {
  const std::span<Edge> all = graph_.edges(node);
  all[node.tried].value = node.value();
  node.tried_prior += all[node.tried].prior;
  const auto untried = all.subspan(++node.tried);
  if (untried.empty()) return;
  // Priors are positive, so their bits order as they do, and an integer maximum needs no branch.
  uint64_t best = 0;
  for (uint32_t i = 0; i < untried.size(); ++i) {
    best = std::max(best, uint64_t{std::bit_cast<uint32_t>(untried[i].prior)} << 32 | ~i);
  }
  std::swap(untried.front(), untried[~static_cast<uint32_t>(best)]);
}

void Tree::try_next_at_root(uint32_t edge) {
  const std::span<Edge> all = graph_.edges(root());
  std::swap(all[root().tried], all[edge]);
}

bool Tree::link_child(Probe& probe, Edge& edge) {
  probe.position = play(graph_.node(probe.path.back().node).position, edge.turn);
  edge.child = graph_.find(probe.position).value_or(kNoChild);
  return edge.child != kNoChild;
}

bool Tree::repeats(const Probe& probe) const {
  const auto is_here = [&](const Position& earlier) { return same(earlier, probe.position); };
  return std::ranges::any_of(
             probe.path,
             [&](Probe::Step step) { return is_here(graph_.node(step.node).position); }) ||
         std::ranges::any_of(history_, is_here);
}

Arrival Tree::arrive(const Probe& probe) {
  for (const Probe::Step step : probe.path) graph_.node(step.node).is_on_path = false;
  Edge& edge = graph_.edge(probe.path.back().edge);
  if (edge.child == kAwaitedChild) return Arrival::kBlocked;
  if (edge.child == kNoChild && edge.proof == Proof::kNone && !repeats(probe)) {
    edge.child = kAwaitedChild;
    return Arrival::kNewPosition;
  }
  back_up(probe, std::nullopt);
  return Arrival::kBackedUp;
}

void Tree::withdraw(const Probe& probe) {
  for (const Probe::Step step : probe.path) {
    Edge& edge = graph_.edge(step.edge);
    Node& node = graph_.node(step.node);
    --edge.visits;
    --node.visits;
    node.value_sum -= edge.value;
  }
}

Leaf* Tree::open(Probe& probe) {
  Leaf* const leaf = probe.open(rules_);
  if (leaf == nullptr) expand(probe);
  return leaf;
}

uint32_t Tree::add_node(const Probe& probe) {
  const TurnList& list = probe.leaf.turns;
  const auto win = list.winning_turn();
  const uint32_t number = graph_.add(probe.position, win ? 1 : static_cast<uint32_t>(list.size()));
  Node& node = graph_.node(number);
  const std::span<Edge> added = graph_.edges(node);
  if (probe.is_decided()) {
    node.proof = win ? Proof::kWin : Proof::kLoss;
    node.value_sum = win ? 1 : -1;
    node.tried = node.turns_to_end = win ? 1 : 0;
    if (win) added[0] = Edge{.turn = list[*win], .prior = 1, .value = 1, .proof = Proof::kWin};
    return number;
  }
  node.value_sum = node.network_value = probe.leaf.value;
  const float share = 1 / probe.total_weight;
  const auto turns = list.turns();
  const std::span<const float> weights = probe.leaf.logits;
  uint32_t likeliest = 0;
  for (uint32_t i = 0; i < turns.size(); ++i) {
    added[i] = Edge{.turn = turns[i], .prior = weights[i] * share};
    likeliest =
        std::bit_cast<uint32_t>(weights[i]) == std::bit_cast<uint32_t>(1.0F) ? i : likeliest;
  }
  std::swap(added[0].turn, added[likeliest].turn);
  std::swap(added[0].prior, added[likeliest].prior);
  return number;
}

void Tree::expand(const Probe& probe) {
  // Another probe may have come to the same position meanwhile.
  const auto found = graph_.find(probe.position);
  const uint32_t number = found ? *found : add_node(probe);
  if (probe.path.empty()) {
    root_ = number;
    return;
  }
  graph_.edge(probe.path.back().edge).child = number;
  back_up(probe, -graph_.node(number).value());
}

// `found` is for the player who made the path's last turn; none at a repetition or a known proof.
void Tree::back_up(const Probe& probe, std::optional<float> found) {
  float value = found.value_or(0);
  bool is_repetition = !found;
  for (size_t i = probe.path.size(); i-- > 0; value = -value) {
    Edge& edge = graph_.edge(probe.path[i].edge);
    Node& node = graph_.node(probe.path[i].node);
    const float before = edge.value;
    const Node& below = child(edge);
    if (edge.proof == Proof::kNone && below.proof != Proof::kNone) take_proof(node, edge);
    if (edge.proof != Proof::kNone) {
      value = edge.value;
    } else if (is_repetition || 2 * (below.visits + 1) < edge.visits) {
      // The edge knows more than a child that was pruned and has come back.
      edge.value += (value - edge.value) / static_cast<float>(edge.visits);
    } else {
      edge.value = -below.value();
    }
    is_repetition = false;
    node.value_sum += static_cast<double>(edge.visits) * (double{edge.value} - before);
  }
}

void Tree::take_proof(Node& node, Edge& edge) {
  const bool wins = child(edge).proof == Proof::kLoss;
  edge.proof = wins ? Proof::kWin : Proof::kLoss;
  edge.value = wins ? 1 : -1;
  const auto loses = [](const Edge& each) { return each.proof == Proof::kLoss; };
  if (node.proof != Proof::kNone || (!wins && !std::ranges::all_of(edges(node), loses))) return;
  node.proof = edge.proof;
  node.turns_to_end = child(proving_edge(node)).turns_to_end + 1;
}

const Edge& Tree::proving_edge(const Node& node) const {
  return *std::ranges::max_element(edges(node), {}, [&](const Edge& edge) {
    if (edge.proof != node.proof) return std::numeric_limits<int>::min();
    const int length = edge.has_child() ? child(edge).turns_to_end : 0;
    return node.proof == Proof::kWin ? -length : length;
  });
}

}  // namespace gipfel
