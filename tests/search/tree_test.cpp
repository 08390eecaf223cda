#include "search/mcts/tree.h"

#include <gtest/gtest.h>

#include "core/text/position_text.h"
#include "search/classic/classic.h"
#include "search/mcts/minimax.h"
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

TEST(Tree, ASecondVisitListsTheTurnsAndAveragesBothValues) {
  const Game game;
  Tree tree;
  Descent descent;
  const auto expand = [&](float value) {
    QuickEvaluator(value).evaluate_one(descent.leaf);
    return tree.expand(descent);
  };
  const auto next_request = [&] {
    EXPECT_EQ(tree.descend(descent, [](const Node& /*node*/) { return 0U; }), DescentEnd::kLeaf);
    return descent.request;
  };
  ASSERT_TRUE(tree.reset(game, descent));
  expand(0);
  ASSERT_EQ(next_request(), LeafRequest::kAll);
  expand(0);
  ASSERT_EQ(next_request(), LeafRequest::kValue);
  EXPECT_EQ(descent.leaf.turns.size(), 0U);
  EXPECT_TRUE(expand(0.5F));
  ASSERT_EQ(next_request(), LeafRequest::kTurns);
  EXPECT_FALSE(expand(0.25F));
  const Node& node = *tree.root().edges().front().child->edges().front().child;
  EXPECT_EQ(node.value, 0.375F);
  EXPECT_EQ(tree.root().visits, 2U);

  // The same simulation goes on, and the node's own value weighs twice as much as its child's.
  ASSERT_EQ(next_request(), LeafRequest::kValue);
  EXPECT_TRUE(expand(0));
  EXPECT_EQ(node.value, 0.25F);
  EXPECT_EQ(tree.root().visits, 3U);
}

// Returns the root's value once each of its first turns has had one visit, with these values.
float root_value(const TreeSettings& settings, const std::vector<float>& of_turns) {
  const Game game;
  Tree tree(settings);
  Descent descent;
  tree.reset(game, descent);
  QuickEvaluator(0).evaluate_one(descent.leaf);
  tree.expand(descent);
  for (const float value : of_turns) {
    tree.descend(descent, [](const Node& node) { return node.tried; });
    expand_with(tree, descent, -value);
  }
  return tree.root().value;
}

TEST(Tree, WithMinimaxAValueLeansTowardsTheBestTurn) {
  const TreeSettings blended{.allows_minimax = true};
  EXPECT_FLOAT_EQ(root_value({}, {0.6F, -0.6F}), 0);
  // The root's own value of 0 counts as two visits.
  EXPECT_FLOAT_EQ(root_value(blended, {0.6F, -0.6F}), minimax::kBestShare * 0.6F / 2);
  EXPECT_FLOAT_EQ(root_value(blended, {-0.6F, -0.6F}), -0.3F);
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
    for (const Edge& edge : tree.root().edges()) ASSERT_EQ(edge.child, nullptr);
    ASSERT_EQ(tree.root().proof, Proof::kLoss);
    ASSERT_EQ(tree.root().turns_to_end, std::ranges::max(distances));
    ASSERT_EQ(proving_edge(tree.root()).turns_to_end, std::ranges::max(distances));
    longest_is_pruned += distances.back() < std::ranges::max(distances) ? 1 : 0;
  }
  EXPECT_EQ(longest_is_pruned, 3);
}

// Lists the kept turns of a node and of all below it.
std::vector<std::pair<uint32_t, Turn>> kept_turns_from(const Node& node) {
  std::vector<std::pair<uint32_t, Turn>> all;
  for (const KeptTurn<Gipf>& kept : kept_turns<Gipf>(node)) all.emplace_back(kept.index, kept.turn);
  for (const Edge& edge : node.edges()) {
    if (edge.child != nullptr)
      std::ranges::copy(kept_turns_from(*edge.child), std::back_inserter(all));
  }
  return all;
}

TEST(Tree, KeptTurnsSurvivePruning) {
  // White can take a row, and a turn that takes has no code.
  const Game game({}, parse_position("b.../...../....../.wwwb../....../...../.... w 9 9 -"));
  Tree tree;
  Descent descent;
  ASSERT_TRUE(tree.reset(game, descent));
  expand_with(tree, descent, 0);
  for (int i = 0; i < 1000; ++i) {
    if (tree.descend(descent, breadth_first) == DescentEnd::kLeaf) expand_with(tree, descent, 0);
  }
  const auto before = kept_turns_from(tree.root());
  ASSERT_GT(before.size(), 10U);
  // The second copy is likely to overwrite the memory that the first one freed.
  for (int i = 0; i < 2; ++i) tree.prune(size_t{1} << 24);
  EXPECT_TRUE(kept_turns_from(tree.root()) == before);
}

}  // namespace
}  // namespace gipfel
