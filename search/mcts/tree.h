#pragma once

#include <mutex>

#include "search/mcts/descent.h"
#include "search/mcts/graph.h"
#include "search/player.h"

namespace gipfel {

enum class DescentEnd : uint8_t {
  kLeaf,       // The descent's leaf is to be evaluated, and then handed to expand().
  kBackedUp,   // at a proof, a repetition or a known position, which need no network
  kCollision,  // at another descent's leaf; it must cancel_virtual_loss() before it descends again
};

struct TreeSettings {
  bool has_transpositions = false;
  float policy_temperature = 1;
  // A run below an edge is one simulation, and this share of the edge's visits.
  float multi_visit_share = 0;
};

// The search under Gumbel and PUCT, which differ only in the edges that they choose.
// A repeated position ends its line with the value 0 and is never a proof.
//
// With transpositions, a position has one node however it is reached. An edge then counts its own
// visits, and takes over its child's value each time (Czech et al. 2021).
//
// Threads may descend, expand and withdraw at once. Each holds one node's lock at a time.
template <GameType G = Gipf>
class Tree {
 public:
  // Longer runs would save no more time.
  static constexpr int kMaxMultiVisit = 32;
  static constexpr int kMaxDescents = UINT16_MAX / kMaxMultiVisit;

  explicit Tree(const TreeSettings& settings = {})
      : settings_(settings), graph_(settings.has_transpositions) {}

  // Starts anew at the game's position. Returns whether the descent's leaf awaits expand().
  // If `only` holds any turns, the root has no others.
  bool reset(const GameOf<G>& game, Descent<G>& descent,
             std::span<const typename G::Turn> only = {});
  // Keeps the earlier search, if the game has gone on from its root to a position that it holds.
  bool advance(const GameOf<G>& game);

  // Begins one simulation where the descent's last one left off. `select_edge(node)` returns the
  // number of a tried edge, or the number of them to try another.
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
        // The position is most likely new, so its turns are listed while the index is fetched.
        graph_.prefetch(descent.position);
        descent.request = prepare_leaf(descent, taken);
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

  // Adds the descent's evaluated leaf, and backs its value up as far as runs end with it.
  // Returns false if it only lacked its turns: then the next descent goes on with the simulation.
  bool expand(Descent<G>& descent);
  // Ends all of the descent's runs, so that the root knows what they found. It must hold no leaf.
  void cancel_virtual_loss(Descent<G>& descent);

  const Node& root() const { return *root_; }
  const G::Position& root_position() const { return position_of<G>(*root_); }
  const G::TurnList& root_turns() const { return root_turns_; }
  bool is_root_partial() const { return is_root_partial_; }
  // Gives the root an edge for that untried turn.
  void try_at_root(uint32_t turn) { try_turn(0, *root_, turn); }
  // `scratch` is overwritten if the turn has to be listed again.
  G::Turn turn_of(const Node& node, const Edge& edge, G::TurnList& scratch) const;

  // Locks the node, while there are other threads.
  std::unique_lock<SpinLock> lock_node(const Node& node) const {
    return is_shared_ ? std::unique_lock(node.lock) : std::unique_lock<SpinLock>();
  }
  const Graph<G>& graph() const { return graph_; }

  // For these, no other thread may be at work.
  void set_threads(int threads);
  void grow_index() { graph_.grow_index(); }
  // Every descent must have been withdrawn.
  void prune(size_t most_bytes) { root_ = &graph_.prune(*root_, most_bytes); }

 private:
  // What a node tells the edge above it, for its own mover. With no visits, it is a repetition.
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
  static void update_edge(Node& node, Edge& edge, uint32_t visits, BackedUpValue result);

  void start_at(const GameOf<G>& game);
  LeafRequest prepare_leaf(Descent<G>& descent, const Edge& edge) const;
  DescentEnd reach_new_position(Descent<G>& descent);
  void link(const Descent<G>& descent, Node* child) const;
  static bool is_on_path(const Descent<G>& descent, const Node& node) {
    bool found = node.is_in_history;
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
  Node* root_ = nullptr;
  Rules rules_;
  G::TurnList root_turns_;
  size_t root_turn_ = 0;
  std::span<const typename G::Position>
      history_;  // earlier positions of the game that could come again
};

}  // namespace gipfel
