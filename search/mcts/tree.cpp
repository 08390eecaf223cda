#include "search/mcts/tree.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace gipfel {
namespace {

// Captured pieces never return, so nothing before the last capture can come again.
template <typename ItsPosition>
std::span<const ItsPosition> since_last_capture(std::span<const ItsPosition> positions) {
  const auto material = [](const ItsPosition& position) {
    return position.material(Colour::kWhite) + position.material(Colour::kBlack);
  };
  const int now = material(positions.back());
  const auto first = std::ranges::partition_point(
      positions, [&](const ItsPosition& position) { return material(position) > now; });
  return {first, positions.end() - 1};
}

bool same(const auto& first, const auto& second) {
  return first.pieces.items[0] == second.pieces.items[0] && first == second;
}

float highest_of(std::span<const float> values) {
  std::array<float, 4> chains{values[0], values[0], values[0], values[0]};
  for (; values.size() >= 4; values = values.subspan(4)) {
    for (size_t i = 0; i < 4; ++i) chains[i] = chains[i] > values[i] ? chains[i] : values[i];
  }
  for (const float value : values) chains[0] = std::max(chains[0], value);
  return std::ranges::max(chains);
}

template <GameType G>
void keep_likeliest(NodeOf<G>& node, std::span<const typename G::Turn> turns) {
  const auto packed = node.turns();
  std::array<uint32_t, kKeptTurns> places{};
  const auto count =
      std::ranges::partial_sort_copy(
          std::views::iota(0U, node.turn_count), places,
          [&](uint32_t a, uint32_t b) { return std::pair(packed[b], a) < std::pair(packed[a], b); })
          .out -
      places.begin();
  for (ptrdiff_t i = 0; i < count; ++i) node.kept_turns[i] = {places[i], turns[places[i]]};
}

}  // namespace

template <GameType G>
void Tree<G>::start_at(const GameOf<G>& game) {
  root_turn_ = game.turns().size();
  history_ = since_last_capture(game.positions());
  root_turns_.generate(rules_, game.position());
}

template <GameType G>
bool Tree<G>::reset(const GameOf<G>& game, Probe<G>& probe,
                    std::span<const typename G::Turn> only) {
  rules_ = game.rules();
  start_at(game);
  graph_.clear();
  root_ = nullptr;
  probe.path.clear();
  probe.purpose = Purpose::kAll;
  probe.position = game.position();
  probe.leaf.turns.generate(rules_, probe.position);
  is_root_partial_ = !only.empty();
  if (is_root_partial_) {
    root_turns_.keep_only(only);
    probe.leaf.turns.keep_only(only);
    if (root_turns_.size() == 0) throw Error("the position has too many turns to search those");
  }
  return open(probe) == Arrival::kLeaf;
}

template <GameType G>
bool Tree<G>::advance(const GameOf<G>& game) {
  if (root_ == nullptr || is_root_partial_ || game.rules() != rules_ ||
      game.turns().size() < root_turn_ || game.positions()[root_turn_] != root_position()) {
    return false;
  }
  Node* const found = graph_.find(game.position());
  if (found == nullptr) return false;
  root_ = found;
  start_at(game);
  for (const auto& earlier : history_) {
    if (Node* const node = graph_.find(earlier)) node->is_in_history = true;
  }
  return true;
}

template <GameType G>
void Tree<G>::set_threads(int threads) {
  is_shared_ = threads > 1;
  graph_.set_threads(threads);
}

template <GameType G>
G::Turn Tree<G>::turn_of(const Node& node, const Edge& edge, G::TurnList& scratch) const {
  if constexpr (G::kHasManyTurns) {
    for (const KeptTurn<G>& kept : static_cast<const NodeOf<G>&>(node).kept_turns) {
      if (kept.place == edge.turn) return kept.turn;
    }
  } else if (edge.push != G::kNoCode) {
    return G::coded_turn(edge.push);
  }
  if (&node == root_) return root_turns_[edge.turn];
  scratch.generate(rules_, position_of<G>(node));
  return scratch[edge.turn];
}

template <GameType G>
void Tree<G>::try_turn(int thread, Node& node, uint32_t turn) {
  const auto turns = node.turns();
  if (node.likeliest_prior == 0) node.likeliest_prior = 1 / total_weight(turns);
  const PackedTurn packed = std::exchange(turns[turn], kTriedTurn);
  Edge& edge = graph_.add_edge(thread, node);
  edge.prior = node.likeliest_prior * packed_weight(packed);
  edge.value = node.value;
  edge.turn = turn;
  edge.push = packed & kPushMask;
  node.tried_prior += edge.prior;
  node.next_prior = node.likeliest_prior * packed_weight(likeliest_of(turns));
}

template <GameType G>
bool Tree<G>::repeats(const Probe<G>& probe) const {
  const auto is_here = [&](const auto& earlier) { return same(earlier, probe.position); };
  return std::ranges::any_of(probe.path,
                             [&](auto step) { return is_here(position_of<G>(*step.node)); }) ||
         std::ranges::any_of(history_, is_here);
}

template <GameType G>
void Tree<G>::link(const Probe<G>& probe, Node* child) const {
  const auto step = probe.path.back();
  const auto lock = hold(*step.node);
  Edge& edge = step.node->first_edge[step.edge];
  edge.child = child;
  edge.is_awaited = false;
}

template <GameType G>
Purpose Tree<G>::prepare_leaf(Probe<G>& probe, const Edge& edge) const {
  if constexpr (G::kHasManyTurns) {
    // The root's turns get a full look at once, so that none allows a win that goes unseen.
    if (edge.visits == 0 && probe.path.size() > 1 && !winner(rules_, probe.position)) {
      probe.leaf.turns.settle(rules_, probe.position);
      return Purpose::kValue;
    }
  }
  probe.leaf.turns.generate(rules_, probe.position);
  return G::kHasManyTurns && edge.visits > 0 ? Purpose::kTurns : Purpose::kAll;
}

template <GameType G>
Arrival Tree<G>::open(Probe<G>& probe) {
  if (!probe.is_decided()) return Arrival::kLeaf;
  expand(probe);
  return Arrival::kBackedUp;
}

template <GameType G>
Node& Tree<G>::add_node(Probe<G>& probe) {
  const LeafOf<G>& leaf = probe.leaf;
  const auto turns = leaf.turns.turns();
  const auto count = static_cast<uint32_t>(probe.is_decided() ? 0 : turns.size());
  Node& node = graph_.add_node(probe.thread, probe.position, count);
  if (const auto win = leaf.turns.winning_turn()) {
    Edge& edge = graph_.add_edge(probe.thread, node);
    edge.prior = 1;
    edge.turn = *win;
    edge.push = packed_code(turns[*win]);
    take_proof(node, edge, Proof::kLoss, 0);
  } else if (count == 0) {
    node.proof = Proof::kLoss;
    node.value = -1;
  } else {
    node.value_sum = node.value = node.network_value = leaf.value;
    const float highest = highest_of(leaf.logits);
    const float sharpness = 1 / settings_.policy_temperature;
    PackedTurn* const packed = node.turns().data();
    for (uint32_t i = 0; i < count; ++i)
      packed[i] = pack_turn(packed_code(turns[i]), (highest - leaf.logits[i]) * sharpness);
    if constexpr (G::kHasManyTurns) keep_likeliest(static_cast<NodeOf<G>&>(node), turns);
  }
  graph_.publish(node);
  return node;
}

template <GameType G>
bool Tree<G>::expand(Probe<G>& probe) {
  if (probe.purpose == Purpose::kValue) {
    link(probe, nullptr);
    back_up(probe, {.value = probe.leaf.value, .visits = 1});
    return true;
  }
  // Another probe may have come to the same position meanwhile.
  Node* const found = graph_.find(probe.position);
  Node& node = found != nullptr ? *found : add_node(probe);
  if (probe.path.empty()) {
    root_ = &node;
    return true;
  }
  auto lock = hold(node);
  const Finding finding = finding_at(node);
  lock = {};
  link(probe, &node);
  if (probe.purpose == Purpose::kTurns && finding.proof == Proof::kNone) {
    probe.node = &node;
    return false;
  }
  back_up(probe, finding);
  return true;
}

template <GameType G>
void Tree<G>::back_up(Probe<G>& probe, Finding found) const {
  if (probe.path.empty()) return;
  ++probe.path.back().done;
  do {
    found = end_run(probe, found);
  } while (!probe.path.empty() &&
           (probe.path.back().done >= probe.path.back().run || found.proof != Proof::kNone));
}

template <GameType G>
void Tree<G>::withdraw(Probe<G>& probe) {
  if (probe.path.empty()) return;
  Finding found;
  if (probe.path.back().done > 0) {
    const auto lock = hold(*probe.node);
    found = finding_at(*probe.node);
  }
  while (!probe.path.empty()) found = end_run(probe, found);
}

// Takes the last step off the path. `found` is from below it, and the result is for the step above.
template <GameType G>
Tree<G>::Finding Tree<G>::end_run(Probe<G>& probe, Finding found) const {
  const auto step = probe.path.back();
  probe.path.pop_back();
  if (!probe.path.empty()) probe.path.back().done += step.done;
  Node& node = *(probe.node = step.node);
  const auto lock = hold(node);
  Edge& edge = node.first_edge[step.edge];
  edge.in_flight -= step.run;
  node.in_flight -= step.run;
  if (step.done > 0) record(node, edge, step.done, found);
  return finding_at(node);
}

template <GameType G>
void Tree<G>::record(Node& node, Edge& edge, uint32_t visits, Finding found) {
  const uint32_t earlier = edge.visits;
  node.visits += visits;
  edge.visits += visits;
  if (edge.proof != Proof::kNone) {
    node.lost_visits += edge.proof == Proof::kLoss ? visits : 0;
  } else if (found.proof != Proof::kNone) {
    node.value_sum -= static_cast<double>(earlier) * edge.value;
    take_proof(node, edge, found.proof, found.turns_to_end);
    node.lost_visits += edge.proof == Proof::kLoss ? edge.visits : 0;
  } else {
    const float before = edge.value;
    // An edge knows more than a repetition, or than a child that was pruned and has come back.
    const float share = static_cast<float>(visits) / static_cast<float>(edge.visits);
    edge.value =
        2 * found.visits < edge.visits ? before - share * (found.value + before) : -found.value;
    node.value_sum +=
        static_cast<double>(edge.visits) * edge.value - static_cast<double>(earlier) * before;
  }
  if (node.proof == Proof::kNone)
    node.value = static_cast<float>(node.value_sum / (1 + node.visits - node.lost_visits));
}

template class Tree<Gipf>;
template class Tree<Potentials>;

}  // namespace gipfel
