#pragma once

#include <functional>

#include "search/classic/classic_score.h"
#include "search/player.h"

namespace gipfel {

inline constexpr int kMaxClassicDepth = 12;
// A won position scores this plus the depth that is left, so that quicker wins score higher.
inline constexpr int kClassicWin = 2 * kClassicScale;

template <GameType G = Gipf>
struct ClassicResult {
  std::vector<typename G::Turn> best_turns;  // all that tie
  int score = 0;
  int depth = 0;
  int64_t nodes = 0;
};

template <GameType G>
using OnClassicDepth = std::function<void(const ClassicResult<G>&)>;

// Whether `classic` considers a turn: it enters no GIPF piece by choice while it has three.
bool classic_allows(const Position& position, const auto& turn) {
  return !turn.enters_gipf() || !can_enter(position, false) ||
         count(position.own() & position.gipfs) < 3;
}

// Alpha-beta to `depth` pushes, with the takes after the last push played out. The table and the
// move ordering only save time: the result is that of plain minimax.
//
// It deepens one push at a time. `should_stop` is polled after depth 1, and when it returns true
// the last whole depth is the result. `on_depth` sees each one. Either may be empty. If `only`
// holds any turns, it chooses among those.
template <GameType G = Gipf>
ClassicResult<G> classic_search(const Rules& rules, const typename G::Position& position, int depth,
                                const std::function<bool()>& should_stop = {},
                                const std::type_identity_t<OnClassicDepth<G>>& on_depth = {},
                                std::span<const typename G::Turn> only = {});

// The scale of strength. Ties at the root break at random.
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
