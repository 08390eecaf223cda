#include "selfplay/variety.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/potentials/stack_symmetry.h"

namespace gipfel {
namespace {

constexpr uint64_t kEnoughOdds = 1 << 17;
constexpr float kBitsDuePerTurn = 0.7F;
constexpr float kNarrowestMargin = 0.015F;
constexpr float kMarginPerBit = 0.006F;
constexpr float kWidestMargin = 0.1F;
constexpr float kLeastVisitShare = 0.3F;  // of the choice's
constexpr float kBitsToTrustAny = 10;

// How far a turn may fall short of the player's choice and still be sampled.
struct Tolerance {
  float margin = 0;
  float least_visit_share = 0;
};

// Sampling another turn costs about the value that it gives up. So worse and less searched turns
// are allowed only in a game that has gathered too little randomness for its length.
Tolerance tolerance_after(int turns, uint64_t odds) {
  const float bits_behind = std::max(0.0F, kBitsDuePerTurn * static_cast<float>(turns) -
                                               static_cast<float>(std::bit_width(odds) - 1));
  return {std::min(kNarrowestMargin + kMarginPerBit * bits_behind, kWidestMargin),
          kLeastVisitShare * (1 - bits_behind / kBitsToTrustAny)};
}

// Returns the player's choice, and then the turns that may replace it, with only one of any mirror
// images.
template <GameType G>
std::vector<typename G::Turn> nearly_equal_turns(const GameOf<G>& game,
                                                 const std::vector<TriedTurn<G>>& tried,
                                                 Tolerance tolerance) {
  const TriedTurn<G>& choice = tried.front();
  // Values crowd together near a win or a loss, where a handicap game can still be open.
  const float margin = tolerance.margin * (1 - choice.value * choice.value);
  const float least_visits = tolerance.least_visit_share * static_cast<float>(choice.visits);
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
    // Of the players that list no turns, only an outside engine is likely to repeat itself.
    if (player.judge() != Judge::kCannot) odds_ = kEnoughOdds;
    return choice.turn;
  }
  const auto turns = nearly_equal_turns(game, tried, tolerance_after(turns_++, odds_));
  if (turns.size() < 2) return choice.turn;
  odds_ *= turns.size();
  return turns[random.below(turns.size())];
}

template class Variety<Gipf>;
template class Variety<Potentials>;

}  // namespace gipfel
