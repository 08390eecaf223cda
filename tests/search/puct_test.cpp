#include "search/mcts/puct.h"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "search/mcts/minimax.h"
#include "search/mcts/search_threads.h"
#include "tests/search/plain_evaluator.h"
#include "tests/stack_positions.h"

namespace gipfel {
namespace {

double expected_value(const Node& node, int own_visits, double best_share) {
  double best = -1;
  for (const Edge& edge : node.edges()) {
    if (edge.visits > 0) best = std::max<double>(best, edge.value);
  }
  double count = own_visits;
  double sum = count * node.network_value;
  for (const Edge& edge : node.edges()) {
    if (edge.proof == Proof::kLoss) continue;
    count += edge.visits;
    sum += std::lerp(double{edge.value}, best, best_share) * edge.visits;
  }
  return sum / count;
}

struct TreeCounts {
  size_t nodes = 0;
  size_t links = 0;  // These are the edges that lead to a node.
};

// Checks and counts every node that the root leads to. A node's own value weighs `own_visits`.
template <GameType G>
TreeCounts check_tree(const Tree<G>& tree, int own_visits = 1) {
  std::set<const Node*> seen{&tree.root()};
  size_t links = 0;
  typename G::TurnList scratch;
  for (std::vector waiting{&tree.root()}; !waiting.empty();) {
    const Node& node = *waiting.back();
    waiting.pop_back();
    uint32_t visits = 0;
    for (const Edge& edge : node.edges()) {
      visits += edge.visits;
      EXPECT_FALSE(edge.is_expanding || edge.in_flight > 0);
      if (edge.child == nullptr) continue;
      ++links;
      EXPECT_EQ(position_of<G>(*edge.child),
                play(position_of<G>(node), tree.turn_of(node, edge, scratch)));
      if (seen.insert(edge.child).second) waiting.push_back(edge.child);
    }
    EXPECT_EQ(node.visits, visits);
    EXPECT_EQ(node.in_flight, 0);
    if (node.proof == Proof::kNone) {
      const double best_share = tree.uses_minimax() ? minimax::kBestShare : 0;
      EXPECT_NEAR(node.value, expected_value(node, own_visits, best_share), 1e-4);
    }
  }
  return {seen.size(), links};
}

TEST(Puct, TranspositionsShareANode) {
  for (const bool shares : {false, true}) {
    PuctPlayer player({.transpositions = shares}, {.simulations = 3000});
    decide(player, Game(), PlainEvaluator({}, 1));
    const TreeCounts counts = check_tree(player.tree());
    EXPECT_EQ(counts.links >= counts.nodes, shares);
  }
}

TEST(Puct, AFullTreeIsPrunedAndTheSearchResumes) {
  PuctPlayer player({.tree_megabytes = 1}, {.simulations = 20'000});
  EXPECT_EQ(decide(player, Game(), PlainEvaluator({}, 1)).simulations, 20'000);
  EXPECT_LT(player.tree().graph().bytes_used(), 1U << 20);
  EXPECT_GT(check_tree(player.tree()).links, 100U);
}

TEST(Puct, EverySimulationReachesTheRootWhateverTheMultiVisitsAndBatches) {
  for (const float share : {0.0F, 0.1F, 1.0F}) {
    for (const int batch : {1, 16}) {
      PuctPlayer player({.multi_visit_share = share, .batch = batch}, {.simulations = 2001});
      EXPECT_EQ(decide(player, Game(), PlainEvaluator({}, 1)).simulations, 2001);
      EXPECT_EQ(player.tree().root().visits, 2001U);
      check_tree(player.tree());
    }
  }
}

TEST(Puct, PausesDoNotChangeASearch) {
  PuctPlayer unbroken({}, {.simulations = 1000});
  const Game game;
  const PlainEvaluator evaluator({}, 1);
  const auto expected = decide(unbroken, game, evaluator);
  PuctPlayer paused({}, {.simulations = 1000});
  Random random(1);
  paused.begin_turn(game, random);
  for (int i = 0; i < 1100; ++i) run_search(paused, evaluator, 1, [] { return true; });
  EXPECT_EQ(paused.decide().value, expected.value);
}

TEST(Puct, ASearchThatIsLeftHalfWayIsStillOfUse) {
  PuctPlayer player({.tree_reuse = TreeReuse::kAlways}, {.simulations = 1000});
  Random random(1);
  Game game;
  player.begin_turn(game, random);
  run_search(player, PlainEvaluator({}, 1), 1, [&] { return player.simulations() > 700; });
  game.play(player.decide().turn);
  decide(player, game, PlainEvaluator({}, 1));
  EXPECT_GT(player.tree().root().visits, 1100U);
  check_tree(player.tree());
}

TEST(Puct, ATurnStartsFromWhatTheLastOneFound) {
  for (const Rules& rules : every_rule_set) {
    PuctPlayer player({.tree_reuse = TreeReuse::kAlways, .tree_megabytes = 1},
                      {.simulations = 400});
    int reused = 0;
    Game game(rules);
    TurnList legal;
    while (!game.winner() && game.turns().size() < 100) {
      const auto decision = decide(player, game, PlainEvaluator({}, 1));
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
    const auto decision = decide(player, game);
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
  EXPECT_GE(player.tree().root().visits, 1900U);
  check_tree(player.tree());
}

template <GameType G>
void expect_whole_tree_with_quick_values(const GameOf<G>& game, int simulations) {
  for (const auto& [threads, blends] : {std::pair{1, false}, {3, false}, {1, true}, {3, true}}) {
    PuctPlayer<G> player({.minimax = blends, .tree_megabytes = 1}, {.simulations = simulations});
    const QuickEvaluator evaluator(std::nullopt, 0.1F);
    Random random(1);
    player.begin_turn(game, random);
    run_search(player, evaluator, threads, [] { return false; });
    EXPECT_EQ(player.simulations(), simulations);
    EXPECT_EQ(player.tree().root().visits, static_cast<uint32_t>(simulations));
    const size_t nodes = check_tree(player.tree(), 2).nodes;
    EXPECT_GT(nodes, 100U);
    EXPECT_LT(3 * nodes, 2 * static_cast<size_t>(evaluator.lists.load())) << "nothing was pruned";
  }
}

TEST(Puct, WithQuickValuesThreadsAndPruningLeaveTheTreeWhole) {
  expect_whole_tree_with_quick_values<Gipf>(Game(), 20'000);
  expect_whole_tree_with_quick_values<Potentials>(
      StackGame(ultimate, parse_stack_position(kWithStacks)), 6000);
}

TEST(Puct, ANodeThatOmitsTurnsIsNeverProvenLostOrMadeTheRoot) {
  // Black has a choice of takes, and no turn stops White's PÜNCT from covering the GIPF piece on
  // e5.
  StackGame game(ultimate, parse_stack_position(
                               "W.../...../..(wp)(wp)../...B.../....../...../bb(by)(by) w 9 9 -"));
  const StackTurn waiting = parse_turn(ultimate, game.position(), "b5");
  const QuickEvaluator quick(0);
  PuctPlayer<Potentials> player({.tree_reuse = TreeReuse::kAlways}, {.simulations = 3000});
  player.set_root_turns({waiting});
  EXPECT_TRUE(decide(player, game, PlainEvaluator(0)).proven);
  player.set_root_turns({waiting});
  const auto decision = decide(player, game, quick);
  EXPECT_FALSE(decision.proven);
  EXPECT_GT(decision.value, 0.9F);

  // Here the search goes on, and its next root had a node with too few turns.
  player.set_root_turns({});
  game = StackGame(
      ultimate, parse_stack_position("W.../...../....../...B.../....../...../bb(by)(by) w 9 9 -"));
  game.play(decide(player, game, quick).turn);
  decide(player, game, quick);
  EXPECT_EQ(player.tree().root().turn_count, player.tree().root_turns().size());
}

TEST(Puct, WithQuickValuesATurnStartsFromWhatTheLastOneFound) {
  PuctPlayer player({.tree_reuse = TreeReuse::kAlways}, {.simulations = 400});
  const QuickEvaluator evaluator(std::nullopt, 1);
  int reused = 0;
  for (Game game; !game.winner() && game.turns().size() < 40;) {
    const auto decision = decide(player, game, evaluator);
    reused += player.tree().root().visits > decision.simulations ? 1 : 0;
    check_tree(player.tree(), 2);
    game.play(decision.turn);
  }
  EXPECT_GT(reused, 5);
}

TEST(Puct, WithPotentialsThreadsAndPruningLeaveTheTreeWhole) {
  const StackGame game(ultimate, parse_stack_position(kWithStacks));
  for (const int threads : {1, 3}) {
    PuctPlayer<Potentials> player({.tree_megabytes = 1}, {.simulations = 6000});
    Random random(1);
    player.begin_turn(game, random);
    run_search(player, PlainEvaluator({}, 0.1F), threads, [] { return false; });
    EXPECT_EQ(player.simulations(), 6000);
    EXPECT_LT(player.tree().graph().size(), 3000U);
    EXPECT_GT(check_tree(player.tree()).links, 100U);
  }
}

TEST(Puct, WithPotentialsOnlyASecondVisitListsTurns) {
  const StackGame game(ultimate, parse_stack_position(kWithStacks));
  PuctPlayer<Potentials> player({.transpositions = false}, {.simulations = 400});
  decide(player, game, PlainEvaluator({}, 0.5F));
  const Tree<Potentials>& tree = player.tree();
  EXPECT_EQ(tree.root().visits, 400U);
  std::array<int, 2> edges_by_listing{};
  StackTurnList list;
  StackTurnList scratch;
  for (const Edge& first : tree.root().edges()) {
    ASSERT_NE(first.child, nullptr);
    if (first.child->proof != Proof::kNone) continue;
    list.generate(ultimate, position_of<Potentials>(*first.child));
    for (const Edge& edge : first.child->edges()) {
      EXPECT_EQ(tree.turn_of(*first.child, edge, scratch), list[edge.turn]);
      if (edge.proof != Proof::kNone) continue;
      EXPECT_EQ(edge.child != nullptr ? edge.child->visits + 1 : 1, edge.visits);
      EXPECT_EQ(edge.child != nullptr, edge.visits > 1);
      ++edges_by_listing[edge.child != nullptr ? 1 : 0];
    }
  }
  EXPECT_GT(std::ranges::min(edges_by_listing), 3);
}

TEST(Puct, WithPotentialsATurnStartsFromWhatTheLastOneFound) {
  PuctPlayer<Potentials> player({.tree_reuse = TreeReuse::kAlways, .tree_megabytes = 1},
                                {.simulations = 300});
  int reused = 0;
  StackGame game(ultimate, parse_stack_position(kWithStacks));
  StackTurnList legal;
  while (!game.winner() && game.turns().size() < 40) {
    const auto decision = decide(player, game, PlainEvaluator({}, 1));
    reused += player.tree().root().visits > decision.simulations ? 1 : 0;
    check_tree(player.tree());
    legal.generate(ultimate, game.position());
    ASSERT_TRUE(legal.find(decision.turn));
    game.play(decision.turn);
  }
  EXPECT_GT(reused, 5);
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

TEST(Levels, OnlyAModelWithAQuickNetworkGetsFewerSimulations) {
  for (const TreeReuse reuse : {TreeReuse::kNever, TreeReuse::kAlways}) {
    PuctPlayer player({.tree_reuse = reuse}, {.level = 9});
    for (int turn = 0; turn < 2; ++turn) {
      const int64_t quick = decide(player, Game(), QuickEvaluator(0)).simulations;
      EXPECT_GT(quick, strength_level(7).simulations);
      EXPECT_LT(quick, strength_level(9).simulations);
    }
  }
  PuctPlayer player({}, {.level = 9});
  EXPECT_EQ(decide(player, Game()).simulations, strength_level(9).simulations);
}

}  // namespace
}  // namespace gipfel
