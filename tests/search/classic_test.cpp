#include "search/classic/classic.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "search/random_player.h"
#include "tests/stack_positions.h"

namespace gipfel {
namespace {

template <GameType G>
int minimax(const Rules& rules, const typename G::Position& position, int depth) {
  if (winner(rules, position)) return -kClassicWin - depth;
  int best = -10 * kClassicWin;
  if (depth == 0) {
    typename G::TakeFinder finder;
    for (const auto taken : finder.find(rules, position)) {
      auto settled = position;
      take(settled, taken);
      const bool wins = settled.has_lost_last_gipf(opponent(position.mover));
      best = std::max(best, wins ? kClassicWin - 1 : ClassicScore(rules)(settled));
    }
    return best;
  }
  typename G::TurnList list;
  list.generate(rules, position);
  for (const auto& turn : list.turns()) {
    if (classic_allows(position, turn))
      best = std::max(best, -minimax<G>(rules, play(position, turn), depth - 1));
  }
  return best;
}

template <GameType G>
void expect_as_minimax(const Rules& rules, const typename G::Position& position, int depth) {
  const ClassicResult result = classic_search<G>(rules, position, depth);
  typename G::TurnList list;
  list.generate(rules, position);
  for (const auto& turn : list.turns()) {
    if (!classic_allows(position, turn)) continue;
    const int score = -minimax<G>(rules, play(position, turn), depth - 1);
    ASSERT_LE(score, result.score) << position_text(position);
    ASSERT_EQ(score == result.score, std::ranges::count(result.best_turns, turn) == 1)
        << position_text(position);
  }
}

TEST(Classic, ScoresAsGf1Does) {
  // White: 20 + 20 * 9 captured + 3 on the board - 5 + 7.5 centre + 2 first ring = 207.5.
  // Black: 20 + 20 * 5 captured + 4 on the board + 1.5 second ring = 125.5.
  const Position position = parse_position("B.../...../....../..wW.B./....../...../.... w 10 5 -");
  EXPECT_EQ(ClassicScore(Rules{})(position), kClassicScale * 82 / 333);
}

TEST(Classic, FindsEveryBestTurnOfPlainMinimax) {
  for (const Rules& rules : every_rule_set) {
    const Game game = random_game(rules, 3);
    for (size_t i = 0; i < game.turns().size(); ++i) {
      const int depth = i % 16 == 9 ? 4 : 1 + static_cast<int>(i % 3);
      ASSERT_NO_FATAL_FAILURE(expect_as_minimax<Gipf>(rules, game.positions()[i], depth));
    }
  }
}

TEST(Classic, CountsAPotentialAsAPiece) {
  const ClassicScore scorer(parse_rules("standard potentials.yinsh=3"));
  const auto score = [&](const std::string& line, const std::string& counts) {
    return scorer(
        parse_stack_position("B..W/...../....../" + line + "/....../...../B..W w " + counts));
  };
  EXPECT_EQ(score("W.....B", "12 12 - y3/y3"), 0);
  EXPECT_GT(score("W.....B", "12 12 - y3/y2"), 0);
  EXPECT_EQ(score("W.....B", "12 12 - y3/y2"), score("W.....B", "12 11 - y3/y3"));
  EXPECT_GT(score("W(wy)....B", "11 12 - y2/y3"), score("Ww....B", "11 12 - y2/y3"));
  EXPECT_GT(score("Ww(wY)...B", "11 12 - y2/y3"), score("Ww....B", "11 12 - y2/y3"));
}

TEST(Classic, FindsEveryBestTurnOfPlainMinimaxWithPotentials) {
  StackTurnList list;
  int deep = 0;
  for (int i = 0; const StackPosition& position : random_stack_positions(2)) {
    list.generate(ultimate, position);
    int depth = list.size() > 200 ? 1 : 1 + i++ % 2;
    if (list.size() < 45 && position.stacks() != 0 && deep++ < 4) depth = 3;
    ASSERT_NO_FATAL_FAILURE(expect_as_minimax<Potentials>(ultimate, position, depth));
  }
  EXPECT_GT(deep, 0);
}

TEST(Classic, BreaksTiesAtRandom) {
  const Game game;
  ClassicPlayer player(2);
  std::set<Push> pushes;
  for (int seed = 0; seed < 50; ++seed) {
    Random random(seed);
    pushes.insert(think(player, nullptr, game, random).turn.push());
  }
  EXPECT_GE(pushes.size(), 3U);
}

TEST(Classic, BeatsRandomAndEntersAtMostThreeGipfPieces) {
  for (int seed = 0; seed < 10; ++seed) {
    Random random(seed);
    Game game(Rules::of(RuleSet::kTournament));
    ClassicPlayer white(2);
    RandomPlayer black;
    int entered = 0;
    while (!game.winner()) {
      const bool whites = game.position().mover == Colour::kWhite;
      game.play(
          think(whites ? static_cast<Player<Gipf>&>(white) : black, nullptr, game, random).turn);
      entered += whites && game.turns().back().enters_gipf() ? 1 : 0;
    }
    EXPECT_EQ(game.winner(), Colour::kWhite);
    EXPECT_LE(entered, 3);
  }
}

TEST(Classic, AStoppedSearchGivesItsLastWholeDepth) {
  const ClassicResult result = classic_search({}, Rules{}.start(), 12, [] { return true; });
  EXPECT_FALSE(result.best_turns.empty());
  EXPECT_LT(result.depth, 6);
}

}  // namespace
}  // namespace gipfel
