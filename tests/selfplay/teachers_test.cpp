#include <gtest/gtest.h>

#include "models/default_model.h"
#include "models/line/int8_evaluator.h"
#include "search/mcts/puct.h"
#include "selfplay/policy_target.h"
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

// With equal values, the target is the softmax of the logits over the usual temperature. A
// noise of 0.5 samples the turn by the target's square.
TEST(PuctTeacher, ItsTargetKeepsThePriorsOfEqualTurns) {
  SelfplaySettings settings = puct_selfplay();
  settings.gumbel.noise = 0.5F;
  const EvenEvaluator evaluator;
  const Game game;
  Random random(1);
  int likeliest = 0;
  for (int draw = 0; draw < 1000; ++draw) {
    const auto decision = think(*make_teacher(settings), &evaluator, game, random);
    ASSERT_EQ(decision.policy.size(), 3U);
    ASSERT_NEAR(decision.policy[0].probability, 0.506, 0.02);
    ASSERT_NEAR(decision.policy[2].probability, 0.186, 0.01);
    likeliest += decision.turn == turn_of(game, decision.policy[0]) ? 1 : 0;
  }
  EXPECT_NEAR(likeliest, 665, 50);
}

// This gives the same priors as EvenEvaluator, from logits of another scale.
class ScaledEvaluator : public EvenEvaluator {
 public:
  explicit ScaledEvaluator(float temperature) : temperature_(temperature) {}

  void evaluate(std::span<Leaf* const> leaves) const override {
    EvenEvaluator::evaluate(leaves);
    for (Leaf* leaf : leaves) {
      leaf->temperature = temperature_;
      for (float& logit : leaf->logits) logit *= temperature_ / kUsualTemperature;
    }
  }

 private:
  float temperature_;
};

std::shared_ptr<const Evaluator> shipped_evaluator() {
  static const auto shipped = make_int8_evaluator(load_model(default_model_path()));
  return shipped;
}

double mean_entropy(SelfplaySearch search, int simulations) {
  TeacherSettings settings;
  settings.search = search;
  settings.simulations = simulations;
  const auto shipped = shipped_evaluator();
  const auto teacher = make_teacher(settings);
  const auto games = Generator(quick_selfplay(), {}, 1, shipped).play(0, 6);
  double entropy = 0;
  int count = 0;
  for (const PlayedGame& played : games) {
    for (size_t turn = 4; turn < played.game.length() / 2; turn += 3, ++count) {
      const Game game({}, played.game.as<Gipf>().positions()[turn]);
      for (const PolicyEntry& entry : decide(*teacher, game, *shipped).policy)
        entropy -= entry.probability * std::log(entry.probability);
    }
  }
  return entropy / count;
}

TEST(Teachers, TheTargetIsAsSharpAfterALargeSearchAsAfterASmallOne) {
  for (const SelfplaySearch search : {SelfplaySearch::kGumbel, SelfplaySearch::kPuct}) {
    const double small = mean_entropy(search, 64);
    EXPECT_GT(small, 1);
    EXPECT_NEAR(mean_entropy(search, 512), small, 0.15 * small);
  }
}

// Returns the share of turns in which the teacher does not play its target's likeliest.
double exploring_share(int simulations) {
  SelfplaySettings settings;
  settings.search = SelfplaySearch::kPuct;
  settings.simulations = simulations;
  settings.max_turns = 40;
  double explored = 0;
  int count = 0;
  for (const PlayedGame& played : Generator(settings, {}, 1, shipped_evaluator()).play(0, 60)) {
    const Game& whole = played.game.as<Gipf>();
    for (size_t turn = played.opening_turns(); const Decision& decision : played.decisions) {
      const Game game({}, whole.positions()[turn]);
      const auto top = std::ranges::max(decision.policy, {}, &PolicyEntry::probability);
      explored += whole.turns()[turn++] != turn_of(game, top) ? 1 : 0;
      ++count;
    }
  }
  return explored / count;
}

TEST(PuctTeacher, ALargeSearchExploresAsMuchAsASmallOne) {
  const double small = exploring_share(32);
  EXPECT_GT(small, 0.4);
  EXPECT_NEAR(exploring_share(256), small, 0.1);
}

TEST(Teachers, TheTargetGrowsWithATurnsValueAndLeavesOutALoss) {
  struct {
    Node node;
    std::array<PackedTurn, 4> turns{kTriedTurn, kTriedTurn, kTriedTurn, pack_turn(0, 0)};
  } root;
  std::array<Edge, 3> edges{
      {{.prior = 0.25F, .value = 0.1F, .visits = 900, .turn = 0},
       {.prior = 0.25F, .value = -0.1F, .visits = 1, .turn = 1},
       {.prior = 0.25F, .value = -1, .visits = 1, .turn = 2, .proof = Proof::kLoss}}};
  root.node.first_edge = edges.data();
  root.node.tried = 3;
  root.node.turn_count = 4;
  root.node.likeliest_prior = 0.25F;
  // The weights are exp(1.2), exp(-1.2) and exp(-0.8): the values are a standard deviation either
  // side of their mean.
  const auto target = policy_target(root.node);
  ASSERT_EQ(target.size(), 3U);
  EXPECT_NEAR(target[0].probability, 0.816, 0.002);
  EXPECT_NEAR(target[1].probability, 0.074, 0.002);
  EXPECT_EQ(target[2].turn, 3U);
}

TEST(Teachers, AModelsOwnTemperatureUndoesTheScaleOfItsLogits) {
  for (const SelfplaySettings& settings : {quick_selfplay(), puct_selfplay()}) {
    const auto usual = decide(*make_teacher(settings), Game(), ScaledEvaluator(2.5F)).policy;
    const auto flat = decide(*make_teacher(settings), Game(), ScaledEvaluator(1.25F)).policy;
    ASSERT_EQ(flat.size(), usual.size());
    for (size_t i = 0; i < flat.size(); ++i) EXPECT_EQ(flat[i].probability, usual[i].probability);
  }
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
