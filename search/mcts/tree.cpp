#include "search/mcts/tree.h"

#include <algorithm>
#include <utility>

#include "search/mcts/minimax.h"

namespace gipfel {
namespace {

// Captured pieces never return, so no position before the last capture can repeat.
template <typename AnyPosition>
std::span<const AnyPosition> since_last_capture(std::span<const AnyPosition> positions) {
  const auto material = [](const AnyPosition& position) {
    return position.material(Colour::kWhite) + position.material(Colour::kBlack);
  };
  const int now = material(positions.back());
  const auto first = std::ranges::partition_point(
      positions, [&](const AnyPosition& position) { return material(position) > now; });
  return {first, positions.end() - 1};
}

bool is_same_position(const auto& first, const auto& second) {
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

using KeptIndices = std::array<uint32_t, 48>;

// Where no turn has a code, a few of the likeliest are kept. Returns how many.
size_t choose_likeliest(std::span<const PackedTurn> packed, KeptIndices& indices) {
  constexpr size_t kCount = 6;
  size_t count = 0;
  PackedTurn least = kTriedTurn;
  for (uint32_t i = 0; i < packed.size(); ++i) {
    if (packed[i] <= least) continue;
    size_t place = count < kCount ? count++ : kCount - 1;
    for (; place > 0 && packed[indices[place - 1]] < packed[i]; --place)
      indices[place] = indices[place - 1];
    indices[place] = i;
    if (count == kCount) least = packed[indices[kCount - 1]];
  }
  return count;
}

// Elsewhere few turns lack a code, and a threshold is quicker than sorting them.
size_t choose_likely_uncoded(std::span<const PackedTurn> packed, KeptIndices& indices) {
  constexpr int kMostStepsBelow = 5 * kStepsPerLogit / 2;
  size_t count = 0;
  for (uint32_t i = 0; i < packed.size() && count < indices.size(); ++i) {
    indices[count] = i;
    count += static_cast<size_t>((packed[i] & kPushMask) == Gipf::kNoCode) &
             static_cast<size_t>(packed_steps(packed[i]) <= kMostStepsBelow);
  }
  return count;
}

// Returns whether all of the node's listed turns but this edge's are proven to lose.
bool is_last_hope(const Node& node, const Edge& edge) {
  return !node.has_untried() && std::ranges::all_of(node.edges(), [&](const Edge& each) {
    return &each == &edge || each.proof == Proof::kLoss;
  });
}

}  // namespace

template <GameType G>
void Tree<G>::list_turns(G::TurnList& list, const G::Position& position,
                         bool only_likely_takes) const {
  if constexpr (G::kHasManyTurns) {
    list.generate(rules_, position, only_likely_takes ? TakeChoices::kLikely : TakeChoices::kAll);
  } else {
    list.generate(rules_, position);
  }
}

template <GameType G>
void Tree<G>::start_at(const GameOf<G>& game) {
  root_turn_ = game.turns().size();
  history_ = since_last_capture(game.positions());
  root_turns_.generate(rules_, game.position());
}

template <GameType G>
bool Tree<G>::reset(const GameOf<G>& game, Descent<G>& descent,
                    std::span<const typename G::Turn> only) {
  rules_ = game.rules();
  start_at(game);
  graph_.clear();
  root_ = nullptr;
  descent.path.clear();
  descent.request = LeafRequest::kAll;
  descent.leaf.has_quick_value = false;
  descent.position = game.position();
  descent.leaf.turns.generate(rules_, descent.position);
  is_root_partial_ = !only.empty();
  if (is_root_partial_) {
    root_turns_.keep_only(only);
    descent.leaf.turns.keep_only(only);
    if (root_turns_.size() == 0) throw Error("the position has too many turns to search those");
  }
  return reach_new_position(descent) == DescentEnd::kLeaf;
}

template <GameType G>
bool Tree<G>::advance(const GameOf<G>& game) {
  if (root_ == nullptr || is_root_partial_ || game.rules() != rules_ ||
      game.turns().size() < root_turn_ || game.positions()[root_turn_] != root_position()) {
    return false;
  }
  Node* const found = graph_.find(game.position());
  if (found == nullptr || found->omits_turns) return false;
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
  if constexpr (!G::kHasManyTurns) {
    if (edge.push != G::kNoCode) return G::coded_turn(edge.push);
  }
  for (const KeptTurn<G>& kept : kept_turns<G>(node)) {
    if (kept.index == edge.turn) return kept.turn;
  }
  if (&node == root_) return root_turns_[edge.turn];
  list_turns(scratch, position_of<G>(node), node.omits_turns);
  return scratch[edge.turn];
}

template <GameType G>
void Tree<G>::try_turn(int thread, Node& node, uint32_t turn) {
  if (node.likeliest_prior == 0) node.likeliest_prior = 1 / total_weight(node.turn_blocks());
  const PackedTurn packed = std::exchange(node.turns()[turn], kTriedTurn);
  Edge& edge = graph_.add_edge(thread, node);
  edge.prior = node.likeliest_prior * packed_weight(packed);
  edge.value = node.value;
  edge.turn = turn;
  edge.push = packed & kPushMask;
  node.tried_prior += edge.prior;
  node.next_prior = node.likeliest_prior * packed_weight(likeliest_of(node.turn_blocks()));
}

template <GameType G>
bool Tree<G>::repeats(const Descent<G>& descent) const {
  const auto is_here = [&](const auto& earlier) {
    return is_same_position(earlier, descent.position);
  };
  return std::ranges::any_of(descent.path,
                             [&](auto step) { return is_here(position_of<G>(*step.node)); }) ||
         std::ranges::any_of(history_, is_here);
}

template <GameType G>
void Tree<G>::link(const Descent<G>& descent, Node* child) const {
  const auto step = descent.path.back();
  const auto lock = lock_node(*step.node);
  Edge& edge = step.node->first_edge[step.edge];
  edge.child = child;
  edge.is_expanding = false;
}

template <GameType G>
LeafRequest Tree<G>::prepare_leaf(Descent<G>& descent, const Edge& edge) const {
  const bool is_lazy = G::kHasManyTurns || has_quick_values_;
  descent.first_value = -edge.value;
  // The root's children list their turns at once, so that a reply that wins is seen.
  if (is_lazy && edge.visits == 0 && descent.path.size() > 1 && !winner(rules_, descent.position)) {
    descent.leaf.turns.settle(rules_, descent.position);
    return LeafRequest::kValue;
  }
  list_turns(descent.leaf.turns, descent.position, has_quick_values_);
  return is_lazy && edge.visits > 0 ? LeafRequest::kTurns : LeafRequest::kAll;
}

template <GameType G>
DescentEnd Tree<G>::reach_new_position(Descent<G>& descent) {
  if (!descent.is_decided()) return DescentEnd::kLeaf;
  expand(descent);
  return DescentEnd::kBackedUp;
}

template <GameType G>
Node& Tree<G>::add_node(Descent<G>& descent) {
  const LeafOf<G>& leaf = descent.leaf;
  const auto turns = leaf.turns.turns();
  const auto count = static_cast<uint32_t>(descent.is_decided() ? 0 : turns.size());
  Node& node = graph_.add_node(descent.thread, descent.position, count);
  if constexpr (G::kHasManyTurns) node.omits_turns = leaf.turns.omits_turns();
  if (const auto win = leaf.turns.winning_turn()) {
    Edge& edge = graph_.add_edge(descent.thread, node);
    edge.prior = 1;
    edge.turn = *win;
    edge.push = packed_code(turns[*win]);
    take_proof(node, edge, Proof::kLoss, 0);
  } else if (count == 0) {
    node.proof = Proof::kLoss;
    node.value = -1;
  } else {
    node.value = node.network_value = leaf.value;
    node.value_sum = static_cast<double>(own_visits()) * leaf.value;
    const float highest = highest_of(leaf.logits);
    const float sharpness = leaf.logit_scale() / settings_.policy_temperature /
                            (uses_minimax() ? minimax::kPolicyTemperature : 1);
    PackedTurn* const packed = node.turns().data();
    for (uint32_t i = 0; i < count; ++i)
      packed[i] = pack_turn(packed_code(turns[i]), (highest - leaf.logits[i]) * sharpness);
    KeptIndices indices;
    const size_t kept_count =
        (G::kHasManyTurns ? choose_likeliest : choose_likely_uncoded)(node.turns(), indices);
    KeptTurn<G>* const kept = graph_.add_kept_turns(descent.thread, node, kept_count);
    for (size_t i = 0; i < kept_count; ++i)
      new (kept + i) KeptTurn<G>{indices[i], turns[indices[i]]};
  }
  graph_.publish(node);
  return node;
}

template <GameType G>
bool Tree<G>::expand(Descent<G>& descent) {
  if (descent.path.empty()) has_quick_values_ = descent.leaf.has_quick_value;
  // Another descent may have come to the same position meanwhile.
  Node* const found = graph_.find(descent.position);
  if (descent.request == LeafRequest::kValue && (found == nullptr || !has_quick_values_)) {
    link(descent, nullptr);
    back_up(descent, {.value = descent.leaf.value, .visits = 1});
    return true;
  }
  if (descent.request == LeafRequest::kValue && is_on_path(descent, *found)) {
    link(descent, found);
    back_up(descent, {});
    return true;
  }
  // The two networks err in different ways, so their mean is better than either.
  if (descent.request == LeafRequest::kTurns && has_quick_values_)
    descent.leaf.value = std::lerp(descent.leaf.value, descent.first_value, 0.5F);
  Node& node = found != nullptr ? *found : add_node(descent);
  if (descent.path.empty()) {
    root_ = &node;
    return true;
  }
  auto lock = lock_node(node);
  const BackedUpValue result = backed_up_value(node);
  lock = {};
  link(descent, &node);
  if (descent.request == LeafRequest::kTurns && result.proof == Proof::kNone) {
    descent.node = &node;
    return false;
  }
  back_up(descent, result);
  return true;
}

template <GameType G>
void Tree<G>::back_up(Descent<G>& descent, BackedUpValue result) const {
  if (descent.path.empty()) return;
  ++descent.path.back().done;
  do {
    result = end_multi_visit(descent, result);
  } while (!descent.path.empty() && (descent.path.back().done >= descent.path.back().planned ||
                                     result.proof != Proof::kNone));
}

template <GameType G>
void Tree<G>::cancel_virtual_loss(Descent<G>& descent) {
  if (descent.path.empty()) return;
  BackedUpValue result;
  if (descent.path.back().done > 0) {
    const auto lock = lock_node(*descent.node);
    result = backed_up_value(*descent.node);
  }
  while (!descent.path.empty()) result = end_multi_visit(descent, result);
}

// Takes the last step off the path, and backs `result` up through its edge. Returns the value to
// back up through the step above.
template <GameType G>
Tree<G>::BackedUpValue Tree<G>::end_multi_visit(Descent<G>& descent, BackedUpValue result) const {
  const auto step = descent.path.back();
  descent.path.pop_back();
  if (!descent.path.empty()) descent.path.back().done += step.done;
  Node& node = *(descent.node = step.node);
  const auto lock = lock_node(node);
  Edge& edge = node.first_edge[step.edge];
  edge.in_flight -= step.planned;
  node.in_flight -= step.planned;
  if (step.done > 0) update_edge(node, edge, step.done, result);
  return backed_up_value(node);
}

template <GameType G>
void Tree<G>::update_edge(Node& node, Edge& edge, uint32_t visits, BackedUpValue result) const {
  if (result.proof == Proof::kWin && node.omits_turns && is_last_hope(node, edge))
    result.proof = Proof::kNone;
  const uint32_t earlier = edge.visits;
  node.visits += visits;
  edge.visits += visits;
  if (edge.proof != Proof::kNone) {
    node.lost_visits += edge.proof == Proof::kLoss ? visits : 0;
  } else if (result.proof != Proof::kNone) {
    node.value_sum -= static_cast<double>(earlier) * edge.value;
    take_proof(node, edge, result.proof, result.turns_to_end);
    node.lost_visits += edge.proof == Proof::kLoss ? edge.visits : 0;
  } else {
    const float before = edge.value;
    // A repetition, or a child that was pruned and added again, has far fewer visits than its edge.
    // Its value is then averaged in, and does not replace the edge's.
    const float share = static_cast<float>(visits) / static_cast<float>(edge.visits);
    edge.value =
        2 * result.visits < edge.visits ? before - share * (result.value + before) : -result.value;
    node.value_sum +=
        static_cast<double>(edge.visits) * edge.value - static_cast<double>(earlier) * before;
  }
  if (node.proof == Proof::kNone) node.value = value_of(node);
}

template <GameType G>
float Tree<G>::value_of(const Node& node) const {
  const uint32_t visits = node.visits - node.lost_visits;
  double sum = node.value_sum;
  if (uses_minimax()) {
    float best = -1;
    for (const Edge& edge : node.edges()) best = std::max(best, edge.visits > 0 ? edge.value : -1);
    const double by_minimax = double{node.network_value} * own_visits() + double{best} * visits;
    sum += minimax::kBestShare * (by_minimax - sum);
  }
  return static_cast<float>(sum / (own_visits() + visits));
}

template class Tree<Gipf>;
template class Tree<Potentials>;

}  // namespace gipfel
