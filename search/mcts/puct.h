#pragma once

#include "base/stopwatch.h"
#include "search/clock.h"
#include "search/level.h"
#include "search/mcts/tree.h"

namespace gipfel {

class Schema;

enum class TreeReuse : uint8_t { kNever, kTimed, kAlways };

struct PuctSettings {
  float exploration = 0.72F;
  float exploration_growth = 0.2F;
  float first_play_urgency = 0.12F;
  float policy_temperature = 2.5F;
  float choice_caution = 0.25F;
  float run_share = 0.1F;
  int batch = 4;
  float time_flexibility = 3;
  bool transpositions = true;
  TreeReuse tree_reuse = TreeReuse::kTimed;
  int tree_megabytes = 1024;

  void declare(Schema& schema);
  bool operator==(const PuctSettings&) const = default;
};

// A search ends at the first limit that it reaches. Zero means no limit.
struct SearchLimits {
  int64_t simulations = 0;
  double seconds = 0;
  double usual_seconds = 0;  // It takes less for an obvious turn, and more for a hard one.
  int level = kFullStrength;
  int elo = 0;                    // If there is one, it holds in place of the level.
  bool tries_every_turn = false;  // of the root, often enough to be ranked

  // A time of zero becomes the shortest search that there is.
  void keep_within(TurnTime time);
};

// A turn of the root, as the search sees it so far.
template <GameType G = Gipf>
struct RootTurn {
  G::Turn turn;
  Edge edge;
  // The edge's, but no higher than that of a turn ranked before it, which has had more visits.
  float shown_value = 0;
};

// PUCT search, for play. It also ends when the root is proven. A full tree is pruned.
template <GameType G = Gipf>
class PuctPlayer : public Player<G> {
 public:
  PuctPlayer(const PuctSettings& settings, const SearchLimits& limits);

  // Holds from the next turn on.
  void set_limits(const SearchLimits& limits) { next_limits_ = limits; }
  // Likewise. If there are any, no other is searched, and a policy numbers only those.
  void set_root_turns(std::vector<typename G::Turn> turns) { next_root_turns_ = std::move(turns); }

  void begin_turn(const GameOf<G>& game, Random& random) override;
  std::span<Leaf* const> next_leaves() override;
  // This and the calls below can also be made while the search goes on, on any number of threads,
  // once the root's evaluation has been taken in.
  Choice<G> decide() override;
  std::vector<TriedTurn<G>> tried_turns() const override;
  Judge judge() const override { return Judge::kBySearch; }

  // The root's tried turns, the choice first, and of mirror images only the best.
  std::vector<RootTurn<G>> ranked_turns() const;
  // The turns that the search expects, starting with that one. It must have been ranked since the
  // search last went on.
  std::vector<typename G::Turn> variation(const RootTurn<G>& first) const;
  std::vector<typename G::Turn> principal_variation() const { return variation(choice()); }
  RootTurn<G> choice() const;
  // Those of this turn. The root hears of the latest few only when the search is done.
  int64_t simulations() const { return simulations_; }
  const Tree<G>& tree() const { return tree_; }

 private:
  template <GameType>
  friend class SearchThreads;

  // The probes that one thread has in flight.
  struct Batch {
    int thread = 0;
    std::deque<Probe<G>> probes;
    std::vector<Probe<G>*> arrived;
    std::vector<Probe<G>*> blocked;
    std::vector<Leaf*> leaves;  // of those that arrived
  };

  bool keeps_tree(const GameOf<G>& game);
  void gather(Batch& batch, int threads);
  int64_t visits() const { return visits_at_start_ + simulations_; }
  int64_t claim_simulations(int64_t wanted);
  void take_in(Batch& batch);
  void withdraw(Batch& batch);
  bool is_done() const;
  bool is_full() const;
  bool needs_room() const { return is_full() || tree_.graph().is_index_crowded(); }
  bool make_room();
  void prune();
  bool has_time_to_prune(size_t nodes) const;
  uint32_t choose(const Node& node) const;
  float merit(const Edge& edge) const;
  Edge best_edge(const Node& node) const;

  PuctSettings settings_;
  SearchLimits next_limits_;
  SearchLimits limits_;  // with the level's
  std::vector<typename G::Turn> next_root_turns_;
  Level level_;
  Tree<G> tree_;
  Batch batch_;
  Random* random_ = nullptr;
  bool holds_root_leaf_ = false;  // until it is handed out
  uint32_t visits_at_start_ = 0;
  Stopwatch clock_;
  alignas(kCacheLine) std::atomic<int64_t> simulations_ = 0;  // begun in this turn
};

}  // namespace gipfel
