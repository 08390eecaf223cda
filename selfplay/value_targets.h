#pragma once

#include <span>
#include <vector>

#include "selfplay/game_runner.h"

namespace gipfel {

inline constexpr float kUsualTdLambda = 0.85F;

// Returns the winner by the rules, or else by a proven last decision, as after a resignation.
inline std::optional<Colour> known_winner(const PlayedGame& played) {
  if (const auto won = played.game.winner()) return won;
  if (played.decisions.empty() || !played.decisions.back().proven) return std::nullopt;
  const Colour next_mover = played.game.mover();
  return played.decisions.back().value > 0 ? opponent(next_mover) : next_mover;
}

// Returns TD(λ) over the searches' values: one target for each decision, for the player who made
// it. A proven value is its own target. An unfinished game ends on its last search's value.
// If `traces` is given, it multiplies λ at each decision.
inline std::vector<float> value_targets(const PlayedGame& played, float lambda,
                                        std::span<const float> traces = {}) {
  std::vector<float> targets(played.decisions.size());
  if (targets.empty()) return targets;
  const auto won = played.game.winner();
  const Colour last_mover = opponent(played.game.mover());
  float future = played.decisions.back().value.value_or(0);
  if (won) future = *won == last_mover ? 1 : -1;
  for (size_t i = targets.size(); i-- > 0;) {
    const Decision& decision = played.decisions[i];
    const float searched = decision.value.value_or(0);
    const float share = traces.empty() ? lambda : lambda * traces[i];
    targets[i] = decision.proven ? searched : (1 - share) * searched + share * future;
    future = -targets[i];  // A turn is whole, so the movers always alternate.
  }
  return targets;
}

}  // namespace gipfel
