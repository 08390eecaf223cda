#include "diagnosis/game_scores.h"

#include <cmath>

#include "diagnosis/evaluated.h"
#include "selfplay/value_targets.h"

namespace gipfel {
namespace {

void add_sample(const Leaf& leaf, std::span<const PolicyEntry> target, float value,
                GameScores& sums) {
  const size_t choice = first_choice(leaf);
  double partition = 0;
  for (const float logit : leaf.logits) partition += std::exp(logit - leaf.logits[choice]);
  double total = 0;
  for (const PolicyEntry& entry : target) total += entry.probability;
  for (const PolicyEntry& entry : target) {
    const double share = entry.probability / total;
    sums.policy_loss +=
        share * (std::log(partition) + leaf.logits[choice] - leaf.logits[entry.turn]);
    sums.target_entropy -= share * std::log(share);
  }
  sums.value_loss += (leaf.value - value) * (leaf.value - value);
  sums.overturned_share +=
      std::ranges::max(target, {}, &PolicyEntry::probability).turn == choice ? 0 : 1;
  ++sums.samples;
}

}  // namespace

GameScores score_games(const Evaluator& evaluator, std::span<const PlayedGame> games,
                       float td_lambda) {
  GameScores scores;
  for (const PlayedGame& played : games) {
    const auto values = value_targets(played, td_lambda);
    played.game.visit([&]<GameType G>(const GameOf<G>& game) {
      for_each_evaluated<G>(
          evaluator, game.rules(), values.size(),
          [&](size_t i) { return game.positions()[played.opening_turns() + i]; },
          [&](size_t i, const Leaf& leaf) {
            if (const auto& target = played.decisions[i].policy; !target.empty())
              add_sample(leaf, target, values[i], scores);
          });
    });
  }
  for (double* sum :
       {&scores.policy_loss, &scores.value_loss, &scores.target_entropy, &scores.overturned_share})
    *sum /= static_cast<double>(scores.samples);
  scores.divergence = scores.policy_loss - scores.target_entropy;
  return scores;
}

}  // namespace gipfel
