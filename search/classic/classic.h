#pragma once

#include <functional>
#include <memory>

#include "search/classic/classic_score.h"
#include "search/player.h"

namespace gipfel {

inline constexpr int kMaxClassicDepth = 12;
// A won position scores this plus the depth that is left, so that quicker wins score higher.
inline constexpr int kClassicWin = 2 * kClassicScale;

template <GameType G = Gipf>
struct ClassicResult {
  std::vector<typename G::Turn> best_turns;  // all turns that tie for the best score
  int score = 0;
  int depth = 0;
  int64_t nodes = 0;
};

// Returns whether `classic` considers a turn. It enters no GIPF piece by choice while it has three.
bool classic_allows(const Position& position, const auto& turn) {
  return !turn.enters_gipf() || !can_enter(position, false) ||
         count(position.own() & position.gipfs) < 3;
}

template <GameType G>
class ClassicAlphaBeta;

// This is alpha-beta with iterative deepening, which plays out the takes after the last push. The
// hash table and move ordering only save time: each depth's result is that of plain minimax.
template <GameType G = Gipf>
class ClassicSearch {
 public:
  // A depth counts pushes. If `only` holds any turns, the search chooses among those.
  ClassicSearch(const Rules& rules, const G::Position& position, int max_depth,
                std::span<const typename G::Turn> only = {});
  ~ClassicSearch();

  bool can_deepen() const { return result_.depth < max_depth_; }
  // Searches one push deeper. Returns false, and keeps the last result, if `should_stop` ended it.
  // That function may be empty, and is not polled at depth 1.
  bool deepen(const std::function<bool()>& should_stop);
  // Returns the result of the last completed depth.
  const ClassicResult<G>& result() const { return result_; }

 private:
  G::Position position_;
  int max_depth_;
  G::TurnList list_;
  std::vector<typename G::Turn> ordered_turns_;
  std::unique_ptr<ClassicAlphaBeta<G>> alpha_beta_;
  ClassicResult<G> result_;
};

// Deepens to `depth`, or until `should_stop` returns true.
template <GameType G = Gipf>
ClassicResult<G> classic_search(const Rules& rules, const typename G::Position& position, int depth,
                                const std::function<bool()>& should_stop = {}) {
  ClassicSearch<G> search(rules, position, depth);
  while (search.can_deepen() && search.deepen(should_stop)) {
  }
  return search.result();
}

// This player defines the scale of strength. It breaks ties at the root at random.
template <GameType G = Gipf>
class ClassicPlayer : public Player<G> {
 public:
  // Once `stop` is set, decisions are cut short and must not be used.
  explicit ClassicPlayer(int depth, const StopFlag* stop = nullptr) : depth_(depth), stop_(stop) {}

  void begin_turn(const GameOf<G>& game, Random& random) override;
  Choice<G> decide() override { return decision_; }
  Judge judge() const override { return Judge::kBySearch; }
  float judgement(const Decision& decision) const override;

 private:
  int depth_;
  const StopFlag* stop_;
  Choice<G> decision_;
  int score_ = 0;
};

}  // namespace gipfel
