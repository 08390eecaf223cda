#pragma once

#include <functional>
#include <string_view>

#include "core/potentials/any_game.h"
#include "models/network/evaluator.h"
#include "search/search_limits.h"

namespace gipfel {

struct SearchRequest {
  SearchLimits limits;
  // The network, which must outlive the search. It may be null for a searcher that uses none.
  const Evaluator* evaluator = nullptr;
  uint64_t seed = 0;
  int threads = 1;
  // Restricts the search to these turns (UCI searchmoves), unless the list is empty.
  std::vector<StackTurn> root_turns = {};

  template <GameType G>
  std::vector<typename G::Turn> root_turns_in() const {
    std::vector<typename G::Turn> turns(root_turns.size());
    std::ranges::transform(root_turns, turns.begin(), turn_in<G>);
    return turns;
  }
};

// The searcher calls these on the thread that called run(). Either may be empty, and both may ask
// the searcher for its results so far.
struct SearchCallbacks {
  // The search polls this often, and returns from run() once it is true.
  std::function<bool()> should_stop = {};
  // The search calls this whenever its results are worth showing, and always for its last ones.
  std::function<void()> on_progress = {};
};

struct RankedTurn {
  StackTurn turn;
  float value = 0;       // for the mover, from -1 to 1
  uint32_t visits = 0;   // 0 if the searcher counts none
  int turns_to_end = 0;  // If the value is proven: both sides' turns until the game ends. Else 0.
  // The value, capped at that of each turn ranked higher. Searcher::ranked_turns fills it in.
  float shown_value = 0;
};

// Any search, as the front ends see it. A searcher may keep what it found for its next search.
class Searcher {
 public:
  virtual ~Searcher() = default;

  // Sets up a search of a copy of the game, which must not be over. The time counts from here.
  virtual void start(const AnyGame& game, const SearchRequest& request) = 0;
  // Searches until a limit, a proof or a stop, and always finds at least one turn. After a stop,
  // another call continues the same search.
  virtual void run(const SearchCallbacks& callbacks) = 0;

  // Returns between one turn and `most`, with the search's choice first.
  std::vector<RankedTurn> ranked_turns(size_t most = SIZE_MAX) const {
    std::vector<RankedTurn> ranked = best_turns(most);
    ranked.resize(std::min(ranked.size(), most));
    float cap = 1;
    for (RankedTurn& each : ranked) each.shown_value = cap = std::min(cap, each.value);
    return ranked;
  }
  StackTurn choice() const { return best_turns(1).front().turn; }
  // Returns the line of play that the search expects, beginning with one of its ranked turns.
  virtual std::vector<StackTurn> variation(const StackTurn& first) const = 0;
  // Returns the work so far, in the unit of SearchLimits::simulations.
  virtual int64_t nodes() const = 0;
  // Returns the last completed depth, or 0 if the search does not deepen iteratively.
  virtual int depth() const { return 0; }

  // Returns the root turns that the search has rated, best first. The caller needs only `most`.
  virtual std::vector<RankedTurn> best_turns(size_t most) const = 0;
};

// What the rest of the program must know about a kind of searcher.
struct SearcherInfo {
  std::string_view name;  // a player's `type`, and the engine's `Player`
  bool uses_network = false;
  // The keys of a player in YAML that limit this searcher, with spaces between them.
  std::string_view limit_keys = "depth simulations time clock increment";
  // The key and help of a player's section for the searcher's own settings, if it has any.
  std::string_view settings_key = {};
  std::string_view settings_help = {};
};

}  // namespace gipfel
