#include <gtest/gtest.h>

#include "search/mcts/puct.h"
#include "selfplay/shard.h"
#include "tests/search/plain_evaluator.h"
#include "tests/small_games.h"

namespace gipfel {
namespace {

SelfplaySettings puct_selfplay() {
  SelfplaySettings settings = quick_selfplay();
  settings.search = SelfplaySearch::kPuct;
  return settings;
}

// Every position is even, and the first three turns have the logits 1.25, 0 and -1.25.
class EvenEvaluator : public Evaluator {
 public:
  void evaluate(std::span<Leaf* const> leaves) const override {
    for (Leaf* leaf : leaves) {
      leaf->logits = {1.25F, 0, -1.25F};
      leaf->logits.resize(leaf->turns_of<Gipf>().size(), -100);
      leaf->value = 0;
    }
  }
  int preferred_batch() const override { return 1; }
};

// With nothing learned, the target is the softmax of 1, 0 and -1.
TEST(PuctTeacher, ItsTargetHasGumbelsTemperatureAndItsTurnIsDrawnFromThat) {
  SelfplaySettings settings = puct_selfplay();
  settings.gumbel.policy_temperature = 1.25F;
  const EvenEvaluator evaluator;
  const Game game;
  Random random(1);
  int likeliest = 0;
  for (int draw = 0; draw < 1000; ++draw) {
    const auto decision = think(*make_teacher(settings), &evaluator, game, random);
    ASSERT_EQ(decision.policy.size(), 3U);
    ASSERT_NEAR(decision.policy[0].probability, 0.665, 0.02);
    ASSERT_NEAR(decision.policy[2].probability, 0.090, 0.01);
    likeliest += decision.turn == turn_of(game, decision.policy[0]) ? 1 : 0;
  }
  EXPECT_NEAR(likeliest, 665, 50);
}

TEST(PuctTeacher, KeepsItsTree) {
  const auto teacher = make_teacher(puct_selfplay());
  Game game;
  game.play(decide(*teacher, game, EvenEvaluator()).turn);
  EXPECT_EQ(decide(*teacher, game, EvenEvaluator()).simulations, 12);
  EXPECT_GT(dynamic_cast<PuctPlayer<>&>(*teacher).tree().root().visits, 12U);
}

TEST(PuctTeacher, ItsGamesRepeatInAnyBatchesAndTeachOnEveryFullSearch) {
  SelfplaySettings settings = puct_selfplay();
  const auto games = small_games(12, settings);
  for (const PlayedGame& played : games) {
    for (const Decision& decision : played.decisions) ASSERT_FALSE(decision.policy.empty());
  }
  settings.games_in_flight = 1;
  EXPECT_TRUE(encode_shard(small_games(12, settings)) == encode_shard(games));
  EXPECT_FALSE(encode_shard(small_games(12)) == encode_shard(games));
}

}  // namespace
}  // namespace gipfel
