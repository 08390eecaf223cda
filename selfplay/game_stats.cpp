#include "selfplay/game_stats.h"

#include <algorithm>

namespace gipfel {

void GameStats::add(const PlayedGame& played) {
  ++games;
  turns += static_cast<int64_t>(played.game.length());
  for (const Decision& decision : played.decisions) {
    samples += decision.policy.empty() ? 0 : 1;
    simulations += decision.simulations;
  }
  const auto won = played.game.winner();
  white_wins += won == Colour::kWhite ? 1 : 0;
  unfinished += won ? 0 : 1;
}

double opening_variety(std::span<const PlayedGame> games) {
  KeyIndex distinct;
  for (const PlayedGame& played : games) {
    distinct.add(played.game.position(std::min(kVarietyTurn, played.game.length())).hash());
  }
  return static_cast<double>(distinct.size()) /
         static_cast<double>(std::max<size_t>(games.size(), 1));
}

}  // namespace gipfel
