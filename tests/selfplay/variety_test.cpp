#include <gtest/gtest.h>

#include <map>
#include <set>

#include "core/symmetry.h"
#include "core/text/turn_text.h"
#include "search/classic/classic.h"
#include "search/mcts/gumbel.h"
#include "search/random_player.h"
#include "selfplay/variety.h"
#include "tests/selfplay/planned_games.h"

namespace gipfel {
namespace {

struct Rating : RandomPlayer<Gipf> {
  std::vector<TriedTurn<Gipf>> tried_turns() const override { return tried; }
  std::vector<TriedTurn<Gipf>> tried;
};

Turn first_turn(const std::string& text) {
  return plain_turn(parse_turn(Rules(), Potentials::start(Rules()), text));
}

// Counts how often each turn is sampled as a game's first.
std::map<std::string, int> sample_counts(const std::vector<TriedTurn<Gipf>>& tried) {
  Rating player;
  player.tried = tried;
  Choice<Gipf> choice;
  choice.turn = tried.front().turn;
  Random random(1);
  std::map<std::string, int> counts;
  for (int i = 0; i < 400; ++i) {
    const Turn turn = Variety<Gipf>().vary(Game(), player, choice, random);
    ++counts[turn_text(Potentials::start(Rules()), stack_turn(turn))];
  }
  return counts;
}

TEST(Variety, DrawsOnlyTrustedTurnsOfNearlyEqualValue) {
  const Turn choice = first_turn("c2");
  const Turn other = first_turn("d2");
  const auto even = sample_counts({{choice, 0.1F, 20}, {other, 0.09F, 10}});
  EXPECT_NEAR(even.at("d2"), 200, 40);
  EXPECT_EQ(sample_counts({{choice, 0.1F, 20}, {other, 0.05F, 10}}).size(), 1U);
  EXPECT_EQ(sample_counts({{choice, 0.1F, 20}, {other, 0.15F, 10}}).size(), 1U);
  EXPECT_EQ(sample_counts({{choice, 0.1F, 20}, {other, 0.1F, 1}}).size(), 1U);
  EXPECT_EQ(sample_counts({{choice, -0.95F, 20}, {other, -0.96F, 10}}).size(), 1U);
  EXPECT_EQ(
      sample_counts({{choice, 0.1F, 20}, {transformed(choice, Symmetry{2}), 0.1F, 20}}).size(), 1U);
}

TEST(Variety, TakesWorseTurnsOnlyWhileItsDrawsAreBehind) {
  Rating player;
  Choice<Gipf> choice;
  choice.turn = first_turn("c2");
  const auto sampled_moves_after = [&](float rivals_value) {
    Random random(1);
    int sampled_moves = 0;
    for (int game = 0; game < 100; ++game) {
      Variety<Gipf> variety;
      player.tried = {{choice.turn, 0, 20}, {first_turn("d2"), rivals_value, 20}};
      for (int turn = 0; turn < 14; ++turn) variety.vary(Game(), player, choice, random);
      player.tried.back() = {first_turn("d2"), -0.05F, 1};
      sampled_moves += variety.vary(Game(), player, choice, random) == choice.turn ? 0 : 1;
    }
    return sampled_moves;
  };
  EXPECT_EQ(sampled_moves_after(0), 0);
  EXPECT_NEAR(sampled_moves_after(-0.5F), 50, 20);
}

TEST(Variety, MakesGamesDistinctOnAnyThreadsAndBatches) {
  const Contender puct = small_puct({.simulations = 16});
  Contender gumbel = contender_of<GumbelPlayer>(GumbelSettings{.noise = 0, .value = {}}, 16);
  gumbel.evaluator = puct.evaluator;
  for (const Contender* player : std::array<const Contender*, 2>{&puct, &gumbel}) {
    for (const RuleSet base : {RuleSet::kStandard, RuleSet::kUltimate}) {
      GamePlan plan{.rules = Rules::of(base), .sides = {{player, player}}, .max_turns = 24};
      const auto alone = games_of(plan, 2);
      EXPECT_EQ(alone[0].game.turns(), alone[1].game.turns());
      plan.varied_turns = kUsualVariedTurns;
      const auto games = games_of(plan, 20);
      std::set<uint64_t> ends;
      for (const PlayedGame& played : games) {
        ends.insert(played.game.position().hash());
        EXPECT_EQ(played.sampled_moves > 0, played.game.turns() != alone[0].game.turns());
      }
      EXPECT_GE(ends.size(), 18U);
      EXPECT_TRUE(are_same_games(games, games_of(plan, 20, 3, 4)));
    }
  }
}

TEST(Variety, LeavesAloneGamesThatVaryAsTheyAre) {
  const Contender level = small_puct({.level = 6});
  const Contender full = small_puct({.simulations = 8});
  const Contender classic = contender_of<ClassicPlayer>(1);
  const Contender random = contender_of<RandomPlayer>();
  for (const ByColour<const Contender*> sides :
       {ByColour<const Contender*>{{&level, &full}}, {{&random, &full}}, {{&classic, &full}}}) {
    GamePlan plan{.rules = {}, .sides = sides, .max_turns = 30};
    const auto alone = games_of(plan, 8);
    plan.varied_turns = kUsualVariedTurns;
    EXPECT_TRUE(are_same_games(games_of(plan, 8), alone));
  }
}

}  // namespace
}  // namespace gipfel
