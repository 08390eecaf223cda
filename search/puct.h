#pragma once

#include "base/stopwatch.h"
#include "search/clock.h"
#include "search/level.h"
#include "search/tree.h"

namespace gipfel {

class Schema;

enum class TreeReuse : uint8_t { kNever, kTimed, kAlways };

struct PuctSettings {
  float exploration = 0.72F;
  float exploration_growth = 0.2F;
  float first_play_urgency = 0.12F;
  float policy_temperature = 2.5F;
  float choice_caution = 0.25F;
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

  // A time of zero becomes the shortest search that there is.
  void keep_within(TurnTime time);
};

// PUCT search, for play. It also ends when the root is proven. A full tree is pruned.
class PuctPlayer : public Player {
 public:
  PuctPlayer(const PuctSettings& settings, const SearchLimits& limits)
      : settings_(settings), tree_(settings.transpositions) {
    set_limits(limits);
  }

  // Holds from the next turn on.
  void set_limits(const SearchLimits& limits);

  void begin_turn(const Game& game, Random& random) override;
  Leaf* next_leaf() override;
  // This and the calls below can also be made while the search goes on, once next_leaf() has been
  // called after the root's evaluation.
  Decision decide() override;

  // The root's tried edges, the choice first.
  std::vector<Edge> ranked_edges() const;
  // The turns that the search expects, starting with that edge of the root.
  std::vector<Turn> variation(const Edge& first) const;
  std::vector<Turn> principal_variation() const { return variation(best_edge(tree_.root())); }
  int64_t simulations() const { return tree_.root().visits - visits_at_start_; }
  const Tree& tree() const { return tree_; }

 private:
  friend class SearchThreads;

  bool keeps_tree(const Game& game);
  void take_in_leaf();
  bool is_done() const;
  bool is_full() const { return tree_.graph().bytes_used() >= most_bytes(); }
  bool make_room();
  size_t most_bytes() const { return static_cast<size_t>(settings_.tree_megabytes) << 20; }
  bool has_time_to_prune(size_t nodes) const;
  uint32_t choose(const Node& node) const;
  float merit(const Edge& edge) const;
  const Edge& best_edge(const Node& node) const;

  PuctSettings settings_;
  SearchLimits limits_;
  Tree tree_;
  Probe probe_;
  Random* random_ = nullptr;
  Leaf* root_leaf_ = nullptr;  // until it is handed out
  Leaf* leaf_ = nullptr;       // until it is in the tree
  uint32_t visits_at_start_ = 0;
  Stopwatch clock_;
};

}  // namespace gipfel
