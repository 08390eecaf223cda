#pragma once

#include <mutex>

#include "search/mcts/graph.h"
#include "search/mcts/probe.h"
#include "search/player.h"

namespace gipfel {

enum class Arrival : uint8_t {
  kLeaf,      // The probe's leaf is to be evaluated, and then handed to expand().
  kBackedUp,  // at a proof, a repetition or a known position, which need no network
  kBlocked,   // at another probe's leaf; it must withdraw() before it descends again
};

struct TreeSettings {
  bool has_transpositions = false;
  float policy_temperature = 1;
  // A run below an edge is one simulation, and this share of the edge's visits.
  float run_share = 0;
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
  static constexpr int kLongestRun = 32;
  static constexpr int kMostProbes = UINT16_MAX / kLongestRun;

  explicit Tree(const TreeSettings& settings = {})
      : settings_(settings), graph_(settings.has_transpositions) {}

  // Starts anew at the game's position. Returns whether the probe's leaf awaits expand().
  // If `only` holds any turns, the root has no others.
  bool reset(const GameOf<G>& game, Probe<G>& probe, std::span<const typename G::Turn> only = {});
  // Keeps the earlier search, if the game has gone on from its root to a position that it holds.
  bool advance(const GameOf<G>& game);

  // Begins one simulation where the probe's last one left off. `choose(node)` returns the number of
  // a tried edge, or the number of them to try another.
  template <typename Choose>
  Arrival descend(Probe<G>& probe, const Choose& choose) {
    for (Node* node = probe.path.empty() ? root_ : probe.node;;) {
      auto lock = hold(*node);
      if (node->proof != Proof::kNone) {
        const Finding found = finding_at(*node);
        lock = {};
        back_up(probe, found);
        return Arrival::kBackedUp;
      }
      const uint32_t chosen = node->tried == 0 ? 0 : choose(*node);
      if (chosen == node->tried) try_turn(probe.thread, *node, likeliest_untried(*node));
      Edge& edge = begin_run(probe, *node, chosen);
      Node* child = edge.child;
      if (edge.is_awaited) return Arrival::kBlocked;
      const bool is_proven = edge.proof != Proof::kNone;
      if (child == nullptr && !is_proven) {
        edge.is_awaited = true;
        const Edge taken = edge;
        lock = {};
        probe.position = play(position_of<G>(*node), turn_of(*node, taken, probe.leaf.turns));
        // The position is most likely new, so its turns are listed while the index is fetched.
        graph_.prefetch(probe.position);
        probe.purpose = prepare_leaf(probe, taken);
        child = graph_.find(probe.position);
        if (child == nullptr && !repeats(probe)) return open(probe);
        link(probe, child);
      }
      lock = {};
      if (is_proven || child == nullptr || is_on_path(probe, *child)) {
        back_up(probe, {});
        return Arrival::kBackedUp;
      }
      node = child;
    }
  }

  // Adds the probe's evaluated leaf, and backs its value up as far as runs end with it.
  // Returns false if it only lacked its turns: then the next descent goes on with the simulation.
  bool expand(Probe<G>& probe);
  // Ends all of the probe's runs, so that the root knows what they found. It must hold no leaf.
  void withdraw(Probe<G>& probe);

  const Node& root() const { return *root_; }
  const G::Position& root_position() const { return position_of<G>(*root_); }
  const G::TurnList& root_turns() const { return root_turns_; }
  bool is_root_partial() const { return is_root_partial_; }
  // Gives the root an edge for that untried turn.
  void try_at_root(uint32_t turn) { try_turn(0, *root_, turn); }
  // `scratch` is overwritten if the turn has to be listed again.
  G::Turn turn_of(const Node& node, const Edge& edge, G::TurnList& scratch) const;

  // Locks the node, while there are other threads.
  std::unique_lock<SpinLock> hold(const Node& node) const {
    return is_shared_ ? std::unique_lock(node.lock) : std::unique_lock<SpinLock>();
  }
  const Graph<G>& graph() const { return graph_; }

  // For these, no other thread may be at work.
  void set_threads(int threads);
  void grow_index() { graph_.grow_index(); }
  // Every probe must have been withdrawn.
  void prune(size_t most_bytes) { root_ = &graph_.prune(*root_, most_bytes); }

 private:
  // What a node tells the edge above it, for its own mover. With no visits, it is a repetition.
  struct Finding {
    float value = 0;
    uint32_t visits = 0;
    Proof proof = Proof::kNone;
    uint16_t turns_to_end = 0;
  };
  static Finding finding_at(const Node& node) {
    return {node.value, node.visits + 1, node.proof, node.turns_to_end};
  }

  Edge& begin_run(Probe<G>& probe, Node& node, uint32_t number) const {
    Edge& edge = node.first_edge[number];
    const int most =
        probe.path.empty() ? kLongestRun : probe.path.back().run - probe.path.back().done;
    const auto run = static_cast<uint16_t>(std::min(
        static_cast<float>(most), 1 + settings_.run_share * static_cast<float>(edge.visits)));
    edge.in_flight += run;
    node.in_flight += run;
    probe.path.push_back({&node, number, run, 0});
    return edge;
  }
  Finding end_run(Probe<G>& probe, Finding found) const;
  void back_up(Probe<G>& probe, Finding found) const;
  static void record(Node& node, Edge& edge, uint32_t visits, Finding found);

  void start_at(const GameOf<G>& game);
  Purpose prepare_leaf(Probe<G>& probe, const Edge& edge) const;
  Arrival open(Probe<G>& probe);
  void link(const Probe<G>& probe, Node* child) const;
  static bool is_on_path(const Probe<G>& probe, const Node& node) {
    bool found = node.is_in_history;
    for (const auto step : probe.path) found |= step.node == &node;
    return found;
  }
  bool repeats(const Probe<G>& probe) const;
  void try_turn(int thread, Node& node, uint32_t turn);
  Node& add_node(Probe<G>& probe);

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
