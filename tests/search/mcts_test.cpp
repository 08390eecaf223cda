#include <gtest/gtest.h>

#include <cmath>

#include "core/text/position_text.h"
#include "core/text/turn_text.h"
#include "search/classic/classic.h"
#include "search/mcts/gumbel.h"
#include "search/mcts/halving.h"
#include "search/mcts/puct.h"
#include "tests/search/plain_evaluator.h"
#include "tests/stack_positions.h"

namespace gipfel {
namespace {

template <GameType G = Gipf>
std::vector<std::unique_ptr<Player<G>>> both_searches(int simulations) {
  std::vector<std::unique_ptr<Player<G>>> players;
  players.push_back(std::make_unique<GumbelPlayer<G>>(GumbelSettings{.considered = 64, .value = {}},
                                                      simulations));
  players.push_back(
      std::make_unique<PuctPlayer<G>>(PuctSettings{}, SearchLimits{.simulations = simulations}));
  return players;
}

TEST(Halving, GivesThePapersSchedule) {
  EXPECT_EQ(halving_phase(4, 8, 0).turns, 4);
  EXPECT_EQ(halving_phase(4, 8, 0).visits_each, 1);
  EXPECT_EQ(halving_phase(4, 8, 1).turns, 2);
  EXPECT_EQ(halving_phase(4, 8, 1).visits_each, 2);
  EXPECT_EQ(halving_phase(16, 200, 2).visits_each, 12);
  EXPECT_EQ(halving_phase(5, 3, 99).turns, 2);
}

TEST(Mcts, TakesAFreeCapture) {
  const Game game({}, parse_position("b.../...../....../.wwwb../....../...../.... w 9 9 -"));
  for (const auto& player : both_searches(200)) {
    const auto decision = decide(*player, game);
    EXPECT_EQ(play(game.position(), decision.turn).material(Colour::kBlack), 10);
    EXPECT_GT(decision.value, 0);
    EXPECT_EQ(decision.simulations, 200);
  }
}

TEST(Mcts, WithQuickValuesAFirstVisitListsNoTurns) {
  const Game game;
  for (const auto& player : both_searches(1000)) {
    const QuickEvaluator evaluator(std::nullopt, 0.1F);
    const auto decision = decide(*player, game, evaluator);
    EXPECT_EQ(decision.simulations, 1000);
    EXPECT_GT(evaluator.values.load(), 800);
    EXPECT_LT(evaluator.lists.load(), 900);
  }
}

TEST(Mcts, WithQuickValuesASearchTakesAFreeCaptureAndRepeats) {
  const Game game({}, parse_position("b.../...../....../.wwwb../....../...../.... w 9 9 -"));
  const QuickEvaluator evaluator(std::nullopt);
  for (const auto& player : both_searches(200)) {
    const auto first = decide(*player, game, evaluator);
    EXPECT_EQ(play(game.position(), first.turn).material(Colour::kBlack), 10);
    const auto second = decide(*player, game, evaluator);
    EXPECT_EQ(second.turn, first.turn);
    EXPECT_EQ(second.value, first.value);
  }
}

void expect_proofs_to_agree_with_alpha_beta(const Evaluator& evaluator) {
  int proven = 0;
  int forced_wins = 0;
  for (const Rules& rules : every_rule_set) {
    for (int seed = 0; seed < 15; ++seed) {
      Game game = random_game(rules, seed);
      for (int back = 0; back < 4; ++back) {
        game.undo();
        PuctPlayer player({}, {.simulations = 3000});
        const auto decision = decide(player, game, evaluator);
        const int length = player.tree().root().turns_to_end;
        if (!decision.proven || length > 4) continue;
        ++proven;
        const int score = classic_search(rules, game.position(), length).score;
        ASSERT_GE(decision.value.value_or(0) * static_cast<float>(score), kClassicWin - 1)
            << position_text(game.position());
        if (length > 1 && decision.value > 0) {
          ++forced_wins;
          ASSERT_LE(classic_search(rules, play(game.position(), decision.turn), length - 1).score,
                    1 - kClassicWin);
        }
      }
    }
  }
  EXPECT_GT(proven, 50);
  EXPECT_GT(forced_wins, 0);
}

TEST(Mcts, ProofsAgreeWithAlphaBeta) { expect_proofs_to_agree_with_alpha_beta(PlainEvaluator()); }

TEST(Mcts, WithQuickValuesProofsAgreeWithAlphaBeta) {
  expect_proofs_to_agree_with_alpha_beta(QuickEvaluator(std::nullopt));
}

TEST(Mcts, ACycleIsWorthNothingAndProvesNothing) {
  // Each side can push a single into its standing row and take it back, for ever.
  Game game({}, parse_position("..../.WWWW/....../......./....../.BBBB/.... w 5 5 -"));
  game.play(parse_turn({}, game.position(), "c2;xc2"));
  const Turn repeating = parse_turn({}, game.position(), "g2;xg2");
  PuctPlayer player({}, {.simulations = 5000});
  EXPECT_FALSE(decide(player, game, PlainEvaluator(0.01F)).proven);
  int found = 0;
  for (const auto& [turn, edge] : player.ranked_turns()) {
    if (play(game.position(), turn) != play(game.position(), repeating)) continue;
    ++found;
    EXPECT_GT(edge.visits, 1U);
    EXPECT_EQ(edge.value, 0);
    EXPECT_EQ(edge.child, nullptr);
  }
  EXPECT_EQ(found, 1);
}

TEST(Gumbel, TargetsAreFiniteUnderExtremeInputs) {
  for (const float spread : {0.0F, 1e4F, -1e4F}) {
    for (const int simulations : {1, 2, 33}) {
      GumbelPlayer player({.value = {1000, 10}}, simulations);
      for (const Position& position : random_positions(2)) {
        const auto decision = decide(player, Game({}, position), PlainEvaluator({}, spread));
        float total = 0;
        for (const PolicyEntry& entry : decision.policy) total += entry.probability;
        ASSERT_NEAR(total, 1, 0.1);
        ASSERT_LE(std::abs(decision.value.value_or(NAN)), 1);
      }
    }
  }
}

TEST(Gumbel, KeepsLookingWhileEveryTriedTurnLoses) {
  GumbelPlayer player({}, 2);
  TurnList replies;
  for (const Position& position : random_positions(20)) {
    const auto decision = decide(player, Game({}, position));
    replies.generate({}, play(position, decision.turn));
    if (replies.winning_turn()) {
      ASSERT_TRUE(decision.proven && decision.value == -1) << position_text(position);
    }
  }
}

std::vector<std::unique_ptr<Player<Potentials>>> every_stack_player(int simulations) {
  auto players = both_searches<Potentials>(simulations);
  players.push_back(std::make_unique<ClassicPlayer<Potentials>>(1));
  return players;
}

void expect_legal(const StackGame& game, const Choice<Potentials>& choice) {
  StackTurnList legal;
  legal.generate(game.rules(), game.position());
  EXPECT_EQ(std::ranges::count(legal.turns(), choice.turn), 1) << position_text(game.position());
  for (const PolicyEntry& entry : choice.policy) EXPECT_LT(entry.turn, legal.size());
}

TEST(StackSearches, PlayLegalTurns) {
  for (const auto& player : every_stack_player(30)) {
    for (const StackPosition& position : random_stack_positions(2)) {
      const StackGame game(ultimate, position);
      expect_legal(game, decide(*player, game, PlainEvaluator({}, 0.1F)));
    }
  }
}

TEST(StackSearches, CountALeafThatOnlyGetsItsTurnsAsNoSimulation) {
  const StackGame game(ultimate, parse_stack_position(kWithStacks));
  for (const auto& player : both_searches<Potentials>(500))
    EXPECT_EQ(decide(*player, game, PlainEvaluator({}, 0.5F)).simulations, 500);
}

TEST(StackSearches, FindAWinByACover) {
  const StackGame game(ultimate, parse_stack_position(kWonByACover));
  for (const auto& player : every_stack_player(4))
    EXPECT_EQ(turn_text(game.position(), decide(*player, game).turn), "e5>e6");
}

TEST(StackSearches, CopeWithOverTenThousandTurns) {
  const StackGame game(
      {}, parse_stack_position(
              "B..W/...../....../bb(wt)(wt).../....../...../B..W w 9 9 w t1z1d1y1p1/-"));
  StackTurnList list;
  list.generate({}, game.position());
  ASSERT_GT(list.size(), 10'000U);
  for (const auto& player : every_stack_player(100))
    expect_legal(game, decide(*player, game, PlainEvaluator({}, 0.01F)));
  // The likeliest turn is the very last.
  PuctPlayer<Potentials> greedy({}, {.simulations = 1});
  EXPECT_EQ(decide(greedy, game, PlainEvaluator(0, 1)).turn, list.turns().back());
}

}  // namespace
}  // namespace gipfel
