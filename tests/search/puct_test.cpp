#include "search/puct.h"

#include <gtest/gtest.h>

#include <set>

#include "search/search_threads.h"
#include "tests/random_games.h"
#include "tests/search/plain_evaluator.h"

namespace gipfel {
namespace {

// Checks every node that the root leads to, and returns how many edges lead to one.
size_t check_tree(const Tree& tree) {
  std::set<const Node*> seen{&tree.root()};
  size_t links = 0;
  for (std::vector waiting{&tree.root()}; !waiting.empty();) {
    const Node& node = *waiting.back();
    waiting.pop_back();
    uint32_t visits = 0;
    double value_sum = node.network_value;
    for (const Edge& edge : tree.edges(node)) {
      visits += edge.visits;
      value_sum += double{edge.value} * edge.visits;
      EXPECT_NE(uint32_t{edge.child}, kAwaitedChild);
      if (!edge.has_child()) continue;
      ++links;
      EXPECT_EQ(tree.child(edge).position, play(node.position, edge.turn));
      if (seen.insert(&tree.child(edge)).second) waiting.push_back(&tree.child(edge));
    }
    EXPECT_EQ(node.visits, visits);
    if (node.proof == Proof::kNone) {
      EXPECT_NEAR(node.value_sum, value_sum, 1e-3);
    }
  }
  return links;
}

TEST(Puct, TranspositionsShareANode) {
  for (const bool shares : {false, true}) {
    PuctPlayer player({.transpositions = shares}, {.simulations = 3000});
    decide(player, Game(), PlainEvaluator({}, 1));
    const size_t links = check_tree(player.tree());
    EXPECT_EQ(links >= player.tree().graph().size(), shares);
  }
}

TEST(Puct, AFullTreeIsPrunedAndTheSearchGoesOn) {
  PuctPlayer player({.tree_megabytes = 1}, {.simulations = 20'000});
  EXPECT_EQ(decide(player, Game(), PlainEvaluator({}, 1)).simulations, 20'000);
  EXPECT_LT(player.tree().graph().bytes_used(), (1U << 20) + 10000);
  EXPECT_GT(check_tree(player.tree()), 100U);
}

TEST(Puct, ATurnStartsFromWhatTheLastOneFound) {
  for (const Rules& rules : every_rule_set) {
    PuctPlayer player({.tree_reuse = TreeReuse::kAlways, .tree_megabytes = 1},
                      {.simulations = 400});
    int reused = 0;
    Game game(rules);
    TurnList legal;
    while (!game.winner() && game.turns().size() < 100) {
      const Decision decision = decide(player, game, PlainEvaluator({}, 1));
      reused += player.tree().root().visits > decision.simulations ? 1 : 0;
      check_tree(player.tree());
      legal.generate(rules, game.position());
      ASSERT_TRUE(legal.find(decision.turn));
      game.play(decision.turn);
    }
    EXPECT_GT(2 * reused, std::ssize(game.turns()));
    decide(player, Game(rules));
    EXPECT_EQ(player.tree().root().visits, 400U);
  }
}

TEST(Puct, ALimitInSimulationsGivesTheSameTurnWhateverCameBefore) {
  PuctPlayer player({}, {.simulations = 300});
  for (Game game; game.turns().size() < 20;) {
    PuctPlayer fresh({}, {.simulations = 300});
    const Decision decision = decide(player, game);
    ASSERT_EQ(decision.value, decide(fresh, game).value);
    game.play(decision.turn);
  }
}

TEST(Puct, ThreadsMakeEverySimulationAndLeaveTheTreeWhole) {
  for (const int megabytes : {1, 100}) {
    for (const int turns_back : {6, 20}) {
      Game game = random_game({}, 3);
      for (int i = 0; i < turns_back; ++i) game.undo();
      PuctPlayer player({.tree_megabytes = megabytes}, {.simulations = 10'000});
      Random random(1);
      player.begin_turn(game, random);
      run_search(player, PlainEvaluator({}, 1), 3, [] { return false; });
      EXPECT_TRUE(player.simulations() == 10'000 || player.decide().proven);
      check_tree(player.tree());
    }
  }
}

TEST(Puct, ThreadsStopWhenAsked) {
  PuctPlayer player({}, {});
  Random random(1);
  const Game game;
  player.begin_turn(game, random);
  run_search(player, PlainEvaluator(), 2, [&] { return player.simulations() >= 2000; });
  EXPECT_GE(player.simulations(), 1900);
  check_tree(player.tree());
}

TEST(Levels, TheWeakestVariesButOnlyAmongTheLikeliestTurns) {
  const Game game;
  TurnList list;
  list.generate({}, game.position());
  PuctPlayer player({}, {.level = 1});
  std::set<size_t> chosen;
  for (int seed = 0; seed < 200; ++seed) {
    chosen.insert(list.find(decide(player, game, PlainEvaluator({}, 0.1F), seed).turn).value_or(0));
  }
  EXPECT_EQ(std::ssize(chosen), strength_level(1).choices);
  EXPECT_EQ(*chosen.begin(), list.size() - chosen.size());
  EXPECT_THROW(strength_level(11), Error);
}

}  // namespace
}  // namespace gipfel
