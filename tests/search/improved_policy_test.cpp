#include "search/mcts/improved_policy.h"

#include <gtest/gtest.h>

#include <cmath>

#include "search/mcts/gumbel.h"
#include "tests/search/plain_evaluator.h"

namespace gipfel {
namespace {

TEST(CompletedQ, MatchesAWorkedExample) {
  std::array<Edge, 2> edges{
      {{.prior = 0.6F, .value = 0.5F, .visits = 2}, {.prior = 0.2F, .value = -0.3F, .visits = 1}}};
  Node node;
  node.first_edge = edges.data();
  node.tried = 2;
  node.turn_count = node.visits = 3;
  node.network_value = 0.2F;
  node.tried_prior = 0.8F;
  const CompletedQ completed(node, {});
  EXPECT_NEAR(completed.untried(), (0.2 + 3 * 0.24 / 0.8) / 4, 1e-6);
  EXPECT_NEAR(completed.sigma(0.5F) - completed.sigma(-0.3F), 5.2, 1e-5);
}

// The root is worth 0.1, and its logits are 1, 0.5 and 0, and then too low to count. Its first two
// turns are worth -0.2 and 0.4.
class WorkedEvaluator : public Evaluator {
 public:
  void evaluate(std::span<Leaf* const> leaves) const override {
    TurnList first;
    first.generate({}, Game().position());
    for (Leaf* leaf : leaves) {
      const TurnList& turns = leaf->turns_of<Gipf>();
      leaf->logits = {1, 0.5F, 0};
      leaf->logits.resize(turns.size(), -100);
      leaf->value = 0.1F;
      if (turns.position() == play(first.position(), first[0])) leaf->value = 0.2F;
      if (turns.position() == play(first.position(), first[1])) leaf->value = -0.4F;
    }
  }
  int preferred_batch() const override { return 1; }
};

// The priors are 0.50648, 0.30720 and 0.18632, so the tried turns' mean is 0.026525, and the third
// is completed with (0.1 + 2 × 0.026525) / 3 = 0.051016. σ spans (19 + 1) × 0.1 = 2 from the lowest
// value to the highest, so the new logits are 1, 2.5 and 0.83672.
TEST(Gumbel, TheImprovedPolicyMatchesAWorkedExample) {
  GumbelPlayer player({.noise = 0, .policy_temperature = 1, .value = {19, 0.1F}}, 2);
  const Choice<Gipf> decision = decide(player, Game(), WorkedEvaluator());
  ASSERT_EQ(decision.policy.size(), 3U);
  EXPECT_NEAR(decision.policy[0].probability, 0.15795, 1e-4);
  EXPECT_NEAR(decision.policy[1].probability, 0.70789, 1e-4);
  EXPECT_NEAR(decision.policy[2].probability, 0.13416, 1e-4);
  EXPECT_EQ(decision.turn, turn_of(Game(), decision.policy[1]));
  EXPECT_NEAR(decision.value.value_or(0), 0.25841, 1e-4);
}

}  // namespace
}  // namespace gipfel
