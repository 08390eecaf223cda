#pragma once

#include "search/graph.h"
#include "search/player.h"
#include "search/probe.h"

namespace gipfel {

enum class Arrival : uint8_t {
  kNewPosition,  // The probe holds it, for expand().
  kBackedUp,     // at a proof or a repetition, which need no network
  kBlocked,      // at another probe's new position; withdraw() undoes the visits
};

// The search under Gumbel and PUCT, which differ only in the edges that they choose.
// A repeated position ends its line with the value 0 and is never a proof.
//
// With transpositions, a position has one node however it is reached. An edge then counts its own
// visits, and takes over its child's value each time (Czech et al. 2021).
//
// A visit counts from the descent on, which steers the next probes elsewhere while it is in flight.
class Tree {
 public:
  explicit Tree(bool has_transpositions = false) : graph_(has_transpositions) {}

  // Starts anew at the game's position, which `probe` then holds for expand().
  void reset(const Game& game, Probe& probe);
  // Keeps the earlier search, if the game has gone on from its root to a position that it holds.
  bool advance(const Game& game);

  // `choose(node, depth)` returns the number of an edge: a tried one, or the first untried one.
  template <typename Choose>
  Arrival descend(Probe& probe, const Choose& choose) {
    probe.path.clear();
    for (uint32_t number = root_; number != kNoChild; number = next_node(probe)) {
      Node& node = graph_.node(number);
      const uint32_t chosen = choose(node, probe.path.size());
      if (chosen == node.tried) try_next_edge(node);
      Edge& edge = graph_.edge(node.first_edge + chosen);
      ++edge.visits;
      ++node.visits;
      node.value_sum += edge.value;
      node.is_on_path = true;
      probe.path.push_back({number, node.first_edge + chosen});
    }
    return arrive(probe);
  }

  // One simulation, with no other in flight. Returns its leaf, or null if it needed none.
  template <typename Choose>
  Leaf* simulate(Probe& probe, const Choose& choose) {
    return descend(probe, choose) == Arrival::kNewPosition ? open(probe) : nullptr;
  }
  // The probe's leaf; or null if the game is decided there, and then it is expanded already.
  Leaf* open(Probe& probe);

  // Adds the probe's position, opened and weighed, and backs its value up.
  void expand(const Probe& probe);
  void withdraw(const Probe& probe);

  const Rules& rules() const { return rules_; }
  const Node& root() const { return graph_.node(root_); }
  const Node& child(const Edge& edge) const { return graph_.node(edge.child); }
  // The first untried edge is the one with the highest prior.
  std::span<const Edge> edges(const Node& node) const { return graph_.edges(node); }
  // Makes that untried root edge the first untried one.
  void try_next_at_root(uint32_t edge);
  // The quickest win or the longest defence. The node must be proven, with edges.
  const Edge& proving_edge(const Node& node) const;

  // No probe may be in flight.
  void prune(size_t most_bytes) { root_ = graph_.prune(root_, most_bytes); }
  void reserve(size_t bytes) { graph_.reserve(bytes); }
  const Graph& graph() const { return graph_; }

 private:
  // kNoChild where the descent ends.
  uint32_t next_node(Probe& probe) {
    Edge& edge = graph_.edge(probe.path.back().edge);
    if (edge.proof != Proof::kNone || edge.child == kAwaitedChild) return kNoChild;
    if (edge.child == kNoChild && !link_child(probe, edge)) return kNoChild;
    const Node& next = child(edge);
    return next.proof == Proof::kNone && !next.is_on_path ? edge.child : kNoChild;
  }

  bool link_child(Probe& probe, Edge& edge);
  Arrival arrive(const Probe& probe);
  bool repeats(const Probe& probe) const;
  void try_next_edge(Node& node);
  uint32_t add_node(const Probe& probe);
  void back_up(const Probe& probe, std::optional<float> found);
  void take_proof(Node& node, Edge& edge);

  Graph graph_;
  uint32_t root_ = kNoChild;
  Rules rules_;
  size_t root_turn_ = 0;
  std::span<const Position> history_;  // earlier positions of the game that could come again
};

}  // namespace gipfel
