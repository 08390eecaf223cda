#include "selfplay/variety.h"

#include <algorithm>
#include <cmath>

#include "core/potentials/stack_symmetry.h"

namespace gipfel {
namespace {

constexpr uint64_t kEnoughOdds = 1 << 17;
constexpr float kFirstMargin = 0.02F;
constexpr float kMarginPerTurn = 0.001F;
constexpr float kWidestMargin = 0.06F;
constexpr float kLeastVisitShare = 0.3F;  // of the choice's

// A departure costs about what it gives up in value. So the margin starts narrow, and is wide only
// for games that are still likely after many turns.
float value_margin(int turns) {
  return std::min(kFirstMargin + kMarginPerTurn * static_cast<float>(turns), kWidestMargin);
}

// The choice, then the others that may stand in for it. Of mirror images there is only one.
template <GameType G>
std::vector<typename G::Turn> nearly_equal_turns(const GameOf<G>& game,
                                                 const std::vector<TriedTurn<G>>& tried,
                                                 float margin) {
  const TriedTurn<G>& choice = tried.front();
  // Values crowd together near a win or a loss, where a handicap game can still be open.
  margin *= 1 - choice.value * choice.value;
  const float least_visits = kLeastVisitShare * static_cast<float>(choice.visits);
  std::vector<typename G::Turn> turns;
  DistinctPositions reached;
  for (const TriedTurn<G>& each : tried) {
    if (std::abs(each.value - choice.value) > margin ||
        static_cast<float>(each.visits) < least_visits)
      continue;
    if (reached.add(play(game.position(), each.turn))) turns.push_back(each.turn);
  }
  return turns;
}

}  // namespace

template <GameType G>
G::Turn Variety<G>::vary(const GameOf<G>& game, const Player<G>& player, const Choice<G>& choice,
                         Random& random) {
  if (odds_ >= kEnoughOdds || choice.proven) return choice.turn;
  const std::vector<TriedTurn<G>> tried = player.tried_turns();
  if (tried.empty()) {
    // Of the players that give none, only an outside engine may well repeat itself.
    if (player.judge() != Judge::kCannot) odds_ = kEnoughOdds;
    return choice.turn;
  }
  const auto turns = nearly_equal_turns(game, tried, value_margin(turns_++));
  if (turns.size() < 2) return choice.turn;
  odds_ *= turns.size();
  return turns[random.below(turns.size())];
}

template class Variety<Gipf>;
template class Variety<Potentials>;

}  // namespace gipfel
