#pragma once

#include <mutex>

#include "search/mcts/descent.h"
#include "search/mcts/graph.h"
#include "search/player.h"

namespace gipfel {

enum class DescentEnd : uint8_t {
  kLeaf,       // The caller must evaluate the descent's leaf, and then call expand().
  kBackedUp,   // The descent met a proof, a repetition or a transposition, and needs no network.
  kCollision,  // It met another descent's leaf. The caller must call cancel_virtual_loss().
};

struct TreeSettings {
  bool has_transpositions = false;
  float policy_temperature = 1;
  // A multi-visit to an edge is one simulation plus this share of the edge's visits.
  float multi_visit_share = 0;
  // Whether a model with quick values backs them up as minimax.h says.
  bool allows_minimax = false;
};

// Gumbel search and PUCT share this tree, and differ only in the edges that they select. A repeated
// position ends its line with the value 0 and is never a proof. With quick values, one that has no
// node is noticed only at its second visit.
//
// With potentials, a few positions have most of all turns, through their choices of take. So with
// quick values, a node below the root lists only the likely takes.
//
// With transpositions, a position has one node however it is reached. An edge then counts its own
// visits, and takes over its child's value each time (Czech et al. 2021).
//
// Threads may descend, expand and back up concurrently. Each holds one node's lock at a time.
template <GameType G = Gipf>
class Tree {
 public:
  // Longer multi-visits would save no more time.
  static constexpr int kMaxMultiVisit = 32;
  static constexpr int kMaxDescents = UINT16_MAX / kMaxMultiVisit;

  explicit Tree(const TreeSettings& settings = {})
      : settings_(settings), graph_(settings.has_transpositions) {}

  // Starts anew at the game's position. Returns whether the descent's leaf awaits expand().
  // If `only` holds any turns, the root has no others.
  bool reset(const GameOf<G>& game, Descent<G>& descent,
             std::span<const typename G::Turn> only = {});
  // Reuses the tree, if the game has gone on from its root to a position that it holds. Returns
  // whether it did.
  bool advance(const GameOf<G>& game);

  // Begins one simulation where the descent's last one left off. `select_edge(node)` returns the
  // index of a tried edge, or `node.tried` to try a new turn.
  template <typename SelectEdge>
  DescentEnd descend(Descent<G>& descent, const SelectEdge& select_edge) {
    for (Node* node = descent.path.empty() ? root_ : descent.node;;) {
      auto lock = lock_node(*node);
      if (node->proof != Proof::kNone) {
        const BackedUpValue result = backed_up_value(*node);
        lock = {};
        back_up(descent, result);
        return DescentEnd::kBackedUp;
      }
      const uint32_t chosen = node->tried == 0 ? 0 : select_edge(*node);
      if (chosen == node->tried) try_turn(descent.thread, *node, likeliest_untried(*node));
      Edge& edge = begin_multi_visit(descent, *node, chosen);
      Node* child = edge.child;
      if (edge.is_expanding) return DescentEnd::kCollision;
      const bool is_proven = edge.proof != Proof::kNone;
      if (child == nullptr && !is_proven) {
        edge.is_expanding = true;
        const Edge taken = edge;
        lock = {};
        descent.position = play(position_of<G>(*node), turn_of(*node, taken, descent.leaf.turns));
        // The position is most likely new, so its turns are listed while its slot is prefetched.
        graph_.prefetch(descent.position);
        descent.request = prepare_leaf(descent, taken);
        // A quick value costs less than waiting for the slot, which expand() then finds at hand.
        if (has_quick_values_ && descent.request == LeafRequest::kValue) return DescentEnd::kLeaf;
        child = graph_.find(descent.position);
        if (child == nullptr && !repeats(descent)) return reach_new_position(descent);
        link(descent, child);
      }
      lock = {};
      if (is_proven || child == nullptr || is_on_path(descent, *child)) {
        back_up(descent, {});
        return DescentEnd::kBackedUp;
      }
      node = child;
    }
  }

  // Adds the descent's evaluated leaf to the tree, and backs its value up through every multi-visit
  // that ends with it. Returns false if the position was evaluated only for its turns. The next
  // call of descend() then continues that simulation.
  bool expand(Descent<G>& descent);
  // Ends all of the descent's multi-visits: it backs up their finished simulations, and cancels the
  // rest. The descent must hold no leaf.
  void cancel_virtual_loss(Descent<G>& descent);

  const Node& root() const { return *root_; }
  const G::Position& root_position() const { return position_of<G>(*root_); }
  const G::TurnList& root_turns() const { return root_turns_; }
  bool is_root_partial() const { return is_root_partial_; }
  bool has_quick_values() const { return has_quick_values_; }
  bool uses_minimax() const { return settings_.allows_minimax && has_quick_values_; }
  // Gives the root an edge for an untried turn.
  void try_at_root(uint32_t turn) { try_turn(0, *root_, turn); }
  // `scratch` is overwritten if the turn has to be listed again.
  G::Turn turn_of(const Node& node, const Edge& edge, G::TurnList& scratch) const;

  // Locks the node, unless only one thread is searching.
  std::unique_lock<SpinLock> lock_node(const Node& node) const {
    return is_shared_ ? std::unique_lock(node.lock) : std::unique_lock<SpinLock>();
  }
  const Graph<G>& graph() const { return graph_; }

  // No other thread may be searching during these three calls.
  void set_threads(int threads);
  void grow_index() { graph_.grow_index(); }
  // Every descent's virtual loss must have been cancelled.
  void prune(size_t most_bytes) { root_ = &graph_.prune(*root_, most_bytes); }

 private:
  // A node backs this up to the edge above it. The value is for the node's own mover, and zero
  // visits mark a repetition.
  struct BackedUpValue {
    float value = 0;
    uint32_t visits = 0;
    Proof proof = Proof::kNone;
    uint16_t turns_to_end = 0;
  };
  static BackedUpValue backed_up_value(const Node& node) {
    return {node.value, node.visits + 1, node.proof, node.turns_to_end};
  }

  Edge& begin_multi_visit(Descent<G>& descent, Node& node, uint32_t number) const {
    Edge& edge = node.first_edge[number];
    const int most = descent.path.empty() ? kMaxMultiVisit
                                          : descent.path.back().planned - descent.path.back().done;
    const auto planned = static_cast<uint16_t>(
        std::min(static_cast<float>(most),
                 1 + settings_.multi_visit_share * static_cast<float>(edge.visits)));
    edge.in_flight += planned;
    node.in_flight += planned;
    descent.path.push_back({&node, number, planned, 0});
    return edge;
  }
  BackedUpValue end_multi_visit(Descent<G>& descent, BackedUpValue result) const;
  void back_up(Descent<G>& descent, BackedUpValue result) const;
  void update_edge(Node& node, Edge& edge, uint32_t visits, BackedUpValue result) const;
  float value_of(const Node& node) const;
  // A node's own value counts as one visit for each network that gave it.
  uint32_t own_visits() const { return has_quick_values_ ? 2 : 1; }

  void start_at(const GameOf<G>& game);
  void list_turns(G::TurnList& list, const G::Position& position, bool only_likely_takes) const;
  LeafRequest prepare_leaf(Descent<G>& descent, const Edge& edge) const;
  DescentEnd reach_new_position(Descent<G>& descent);
  void link(const Descent<G>& descent, Node* child) const;
  bool is_on_path(const Descent<G>& descent, const Node& node) const {
    bool found = node.is_in_history;
    if (!is_shared_ && node.in_flight == 0) return found;
    for (const auto step : descent.path) found |= step.node == &node;
    return found;
  }
  bool repeats(const Descent<G>& descent) const;
  void try_turn(int thread, Node& node, uint32_t turn);
  Node& add_node(Descent<G>& descent);

  TreeSettings settings_;
  Graph<G> graph_;
  bool is_shared_ = false;
  bool is_root_partial_ = false;
  bool has_quick_values_ = false;  // The evaluator says so with the root.
  Node* root_ = nullptr;
  Rules rules_;
  G::TurnList root_turns_;
  size_t root_turn_ = 0;
  std::span<const typename G::Position>
      history_;  // the game's earlier positions that could still repeat
};

}  // namespace gipfel
