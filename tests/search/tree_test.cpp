#include "search/mcts/tree.h"

#include <gtest/gtest.h>

#include "search/classic/classic.h"
#include "tests/random_games.h"
#include "tests/search/plain_evaluator.h"

namespace gipfel {
namespace {

void expand_with(Tree<>& tree, Descent<>& descent, float value) {
  PlainEvaluator(value).evaluate_one(descent.leaf);
  tree.expand(descent);
}

TEST(Tree, CollisionsLeaveNoVirtualLossOnAnEdge) {
  const Game game;
  Tree tree;
  Descent descent;
  ASSERT_TRUE(tree.reset(game, descent));
  expand_with(tree, descent, 0);
  const auto first = [](const Node& /*node*/) { return 0U; };
  ASSERT_EQ(tree.descend(descent, first), DescentEnd::kLeaf);
  std::array<Descent<>, 5> collided;
  for (Descent<>& each : collided) ASSERT_EQ(tree.descend(each, first), DescentEnd::kCollision);
  expand_with(tree, descent, 0.5F);
  for (Descent<>& each : collided) tree.cancel_virtual_loss(each);
  const Edge& edge = tree.root().edges().front();
  EXPECT_EQ(edge.visits, 1U);
  EXPECT_EQ(edge.value, -0.5F);
  EXPECT_EQ(tree.root().value, -0.25F);
}

// Selects the untried turns first, and then the least visited one that is not proven.
uint32_t breadth_first(const Node& node) {
  if (node.has_untried()) return node.tried;
  const auto edges = node.edges();
  const auto visits = [](const Edge& edge) {
    return edge.proof == Proof::kNone ? edge.visits : UINT32_MAX;
  };
  return static_cast<uint32_t>(std::ranges::min_element(edges, {}, visits) - edges.begin());
}

// Proves each of the root's turns, and then prunes what lies below it. Returns their distances.
std::vector<int> prove_turn_by_turn(Tree<>& tree, const Game& game) {
  Descent descent;
  if (tree.reset(game, descent)) expand_with(tree, descent, 0);
  std::vector<int> distances;
  for (uint32_t turn = 0; tree.root().proof == Proof::kNone; ++turn) {
    const auto select_edge = [&](const Node& node) {
      return &node == &tree.root() ? turn : breadth_first(node);
    };
    do {
      if (tree.descend(descent, select_edge) == DescentEnd::kLeaf) expand_with(tree, descent, 0);
    } while (tree.root().edges()[turn].proof == Proof::kNone);
    distances.push_back(tree.root().edges()[turn].child->turns_to_end + 1);
    tree.prune(0);
  }
  return distances;
}

TEST(Tree, AProofKeepsItsDistanceThroughPruning) {
  const Rules rules;
  int longest_is_pruned = 0;
  for (int seed = 0; seed < 2000 && longest_is_pruned < 3; ++seed) {
    Game game = random_game(rules, seed);
    for (int back = 0; back < 4; ++back) game.undo();
    if (classic_search(rules, game.position(), 4).score > -kClassicWin) continue;
    Tree tree;
    const auto distances = prove_turn_by_turn(tree, game);
    ASSERT_EQ(tree.graph().size(), 1U);
    ASSERT_EQ(tree.root().proof, Proof::kLoss);
    ASSERT_EQ(tree.root().turns_to_end, std::ranges::max(distances));
    ASSERT_EQ(proving_edge(tree.root()).turns_to_end, std::ranges::max(distances));
    longest_is_pruned += distances.back() < std::ranges::max(distances) ? 1 : 0;
  }
  EXPECT_EQ(longest_is_pruned, 3);
}

}  // namespace
}  // namespace gipfel
