#include "arena/time_estimates.h"

#include <cmath>

#include "base/stopwatch.h"
#include "models/any_model.h"
#include "search/classic/classic.h"
#include "selfplay/game_runner.h"

namespace gipfel {
namespace {

constexpr double kTreeSeconds = 1e-6;
constexpr double kClassicGrowthPerDepth = 6;
// The settings do not tell an outside engine's speed, or a bot's.
constexpr double kGuessedOutsideTurn = 0.02;

Device present(Device device) {
  return device == Device::kCuda && gpu_count() == 0 ? Device::kCpu : device;
}

double estimated_classic_seconds(int depth) {
  constexpr int kTurns = 60;
  const int measured = std::min(depth, 3);
  ClassicPlayer player(measured);
  Random random(0);
  Game game;
  const Stopwatch clock;
  while (game.turns().size() < kTurns && !game.winner())
    game.play(think(player, nullptr, game, random).turn);
  return clock.seconds() / static_cast<double>(game.turns().size()) *
         std::pow(kClassicGrowthPerDepth, depth - measured);
}

double estimated_turn_seconds(const PlayerSettings& player) {
  if (player.seconds > 0) return player.seconds;
  if (player.clock.remaining > 0)
    return 2 * player.clock.remaining / kUsualGameTurns + player.clock.increment;
  if (player.type == PlayerType::kClassic) return estimated_classic_seconds(player.depth);
  if (player.type == PlayerType::kUgi || player.type == PlayerType::kBot)
    return kGuessedOutsideTurn;
  if (player.type == PlayerType::kRandom) return kTreeSeconds;
  Random random(0);
  const Level level = chosen_level(player.level, player.elo, false, random);
  return static_cast<double>(std::max(player.simulations, level.simulations)) *
         estimated_simulation_seconds(
             *AnyModel(player.model).evaluator(player.inference, present(player.device)));
}

}  // namespace

double estimated_simulation_seconds(const Evaluator& evaluator) {
  std::vector<LeafOf<Gipf>> leaves(evaluator.preferred_batch());
  std::vector<Leaf*> batch;
  for (LeafOf<Gipf>& leaf : leaves) {
    leaf.turns.generate({}, Rules{}.start());
    batch.push_back(&leaf);
  }
  evaluator.evaluate(batch);
  const Stopwatch clock;
  double evaluations = 0;
  do {
    evaluator.evaluate(batch);
    evaluations += static_cast<double>(batch.size());
  } while (clock.seconds() < 0.02);
  const int sharers = evaluator.is_queued() ? thread_count() : 1;
  return sharers * clock.seconds() / evaluations + kTreeSeconds;
}

double estimated_simulation_seconds(const Model& model, Inference inference, Device device) {
  return estimated_simulation_seconds(*make_evaluator(model, inference, present(device)));
}

double estimated_game_seconds(const PlayerSettings& player) {
  return estimated_turn_seconds(player) * kUsualGameTurns / 2;
}

}  // namespace gipfel
