#pragma once

#include "base/json_fields.h"
#include "selfplay/game_runner.h"

namespace gipfel {

// How a network fits the samples of some self-play games. All but the count are means, and the
// policy's are in nats.
struct GameScores {
  int64_t samples = 0;
  double policy_loss = 0;
  double value_loss = 0;
  double target_entropy = 0;
  double divergence = 0;        // This is the policy's loss less the targets' entropy.
  double overturned_share = 0;  // The search's best turn was not the policy's this often.
};
GIPFEL_JSON(GameScores, samples, policy_loss, value_loss, target_entropy, divergence,
            overturned_share)

GameScores score_games(const Evaluator& evaluator, std::span<const PlayedGame> games,
                       float td_lambda);

}  // namespace gipfel
