#pragma once

#include "base/stopwatch.h"
#include "search/mcts/puct_settings.h"
#include "search/mcts/tree.h"
#include "search/search_limits.h"

namespace gipfel {

// This is a root turn with the search's statistics so far.
template <GameType G = Gipf>
struct RootTurn {
  G::Turn turn;
  Edge edge;
};

// This player searches with PUCT, until a limit or a proof of the root. It prunes a full tree.
template <GameType G = Gipf>
class PuctPlayer : public Player<G> {
 public:
  PuctPlayer(const PuctSettings& settings, const SearchLimits& limits);

  const SearchLimits& limits() const { return next_limits_; }
  // The new limits hold from the next turn on. This class ignores their depth.
  void set_limits(const SearchLimits& limits) { next_limits_ = limits; }
  // Restricts the next search to these root turns (UCI searchmoves), unless there are none. Policy
  // indices then refer to this list.
  void set_root_turns(std::vector<typename G::Turn> turns) { next_root_turns_ = std::move(turns); }

  void begin_turn(const GameOf<G>& game, Random& random) override;
  std::span<Leaf* const> next_leaves() override;
  // Once the root is expanded, decide() and the calls below may also be made during the search, on
  // any number of threads.
  Choice<G> decide() override;
  std::vector<TriedTurn<G>> tried_turns() const override;
  Judge judge() const override { return Judge::kBySearch; }

  // Returns the root's tried turns, with the choice first. Of mirror images it keeps only the best.
  std::vector<RootTurn<G>> ranked_turns() const;
  // Returns the line of play that the search expects, beginning with that root turn.
  std::vector<typename G::Turn> variation(const G::Turn& first) const;
  std::vector<typename G::Turn> principal_variation() const { return variation(choice().turn); }
  RootTurn<G> choice() const;
  // Returns the simulations begun this turn. root.visits lags until pending backups end.
  int64_t simulations() const { return simulations_; }
  const Tree<G>& tree() const { return tree_; }

 private:
  template <GameType>
  friend class SearchThreads;

  // A batch holds the descents that one thread has in flight.
  struct Batch {
    int thread = 0;
    std::deque<Descent<G>> descents;
    std::vector<Descent<G>*> at_leaves;
    std::vector<Descent<G>*> collided;
    std::vector<Leaf*> leaves;  // one for each descent in at_leaves
  };

  void choose_level(bool has_quick_network);
  bool keeps_tree(const GameOf<G>& game);
  void gather(Batch& batch, int threads);
  int64_t visits() const { return visits_at_start_ + simulations_; }
  int64_t claim_simulations(int64_t wanted);
  void expand_and_back_up(Batch& batch);
  void cancel_virtual_loss(Batch& batch);
  bool is_done() const;
  bool is_full() const;
  bool needs_room() const { return is_full() || tree_.graph().is_index_crowded(); }
  bool make_room();
  void prune();
  bool has_time_to_prune(size_t nodes) const;
  uint32_t select_edge(const Node& node) const;
  float lower_confidence_bound(const Edge& edge) const;
  Edge best_edge(const Node& node) const;

  const PuctSettings& settings_in_use() const {
    return tree_.uses_minimax() ? minimax_settings_ : settings_;
  }

  PuctSettings settings_;
  PuctSettings minimax_settings_;
  SearchLimits next_limits_;
  SearchLimits asked_limits_;  // this turn's
  SearchLimits limits_;        // the same, with the level's cap on simulations
  std::vector<typename G::Turn> next_root_turns_;
  Level level_;
  Tree<G> tree_;
  Batch batch_;
  Random* random_ = nullptr;
  bool holds_root_leaf_ = false;  // next_leaves() has yet to hand out the root.
  uint32_t visits_at_start_ = 0;
  Stopwatch clock_;
  alignas(kCacheLine) std::atomic<int64_t> simulations_ = 0;  // begun in this turn
};

}  // namespace gipfel
