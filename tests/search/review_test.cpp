#include "search/analysis/review.h"

#include "base/text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "search/analysis/game_analysis.h"
#include "search/registry/searchers.h"
#include "tests/search/plain_evaluator.h"
#include "tests/stack_positions.h"
#include "tests/support.h"

namespace gipfel {
namespace {

// This holds a position, and judges lines that are written out, so that no search is needed.
struct Reviewer {
  Reviewer(const char* rules_name, const std::string& position_text)
      : rules(parse_rules(rules_name)), start(parse_stack_position(position_text, rules)) {}

  std::vector<StackTurn> line(std::string_view texts) const {
    std::vector<StackTurn> turns;
    StackPosition position = start;
    for (const std::string_view text : split_words(texts)) {
      turns.push_back(parse_turn(rules, position, text, ForcedTakes::kMayBeLeftOut));
      position = play(position, turns.back());
    }
    return turns;
  }
  // Both chances are the first mover's.
  TurnReview review(const char* played, const char* best, double played_chance = 0.3,
                    double best_chance = 0.6) const {
    const auto turns = line(played);
    return review_turn(rules, start, turns.front(), {line(best), best_chance},
                       {{turns.begin() + 1, turns.end()}, 1 - played_chance});
  }
  std::string why(const char* played, const char* best) const {
    return review(played, best).explanation;
  }

  Rules rules;
  StackPosition start;
};

// Gives a position with these pieces from e2 to e8, and two GIPF pieces a side elsewhere.
std::string with_column_e(const char* column, const char* rest = "w 9 9 -") {
  return fmt::format("W..W/...../....../{}/....../...../B..B {}", column, rest);
}

TEST(Review, TheVerdictFollowsTheChanceLost) {
  const Reviewer quiet("standard", with_column_e("......."));
  for (const auto& [chance, verdict] :
       {std::pair(0.7, "sound"), std::pair(0.55, "sound"), std::pair(0.53, "inaccuracy"),
        std::pair(0.47, "mistake"), std::pair(0.34, "blunder")}) {
    const TurnReview review = quiet.review("c2 d2", "e2 d2", chance);
    EXPECT_STREQ(review.verdict_name(), verdict);
    EXPECT_NEAR(review.chance_lost, std::max(0.0, 0.6 - chance), 1e-9);
    EXPECT_EQ(review.explanation.empty(), review.verdict == Grade::kSound);
  }
}

TEST(Review, TheMirrorImageOfTheBestTurnLosesNothing) {
  const TurnReview review = Reviewer("standard", with_column_e(".......")).review("c6 d2", "c2 d2");
  EXPECT_TRUE(review.is_best);
  EXPECT_EQ(review.chance_lost, 0);
}

TEST(Review, NamesTheCaptureThatATurnAllowsAndEndsItsLinesThere) {
  const Reviewer black("standard", with_column_e("..bbW.."));
  const TurnReview review =
      black.review("c2 e2 d2 e1-e3;xe2,e3,e4,e5,Ge6 f2 g2", "e2 c2 d2 f2 g2 c6");
  EXPECT_EQ(review.explanation, "lets Black capture a GIPF piece in two turns");
  EXPECT_EQ(review.refutation, black.line("c2 e2 d2 e1-e3;xe2,e3,e4,e5,Ge6"));
  EXPECT_EQ(review.better_line, black.line("e2 c2 d2 f2"));
}

TEST(Review, CountsOnlyTheCapturesThatTheBetterLineAvoids) {
  const Reviewer black("standard", with_column_e(".bbbw.."));
  EXPECT_EQ(black.why("c2 e2", "d2 e2"),
            "loses no more material than the better line, but leaves Black better placed after "
            "e2;xe2,e3,e4,e5,e6*");
  EXPECT_EQ(Reviewer("standard", with_column_e(".bbbww.")).why("e8 e2", "d2 e2"),
            "lets Black capture one more piece at once");
}

TEST(Review, NamesWhatATurnMisses) {
  EXPECT_EQ(Reviewer("standard", with_column_e(".wwwbb.")).why("c2 e2", "e2 c2"),
            "misses the chance to capture two pieces at once");
  EXPECT_EQ(Reviewer("standard", with_column_e(".www...")).why("c2 e2", "e2 c2"),
            "leaves White with eight pieces in reserve at once, instead of twelve");
  EXPECT_EQ(Reviewer("standard", with_column_e(".www...")).why("e2 c2", "c2 d2"),
            "leaves White with two pieces on the board at once, instead of six");
  const Reviewer winning("standard", "W.../...../....../.wwwB../....../...../.... w 9 9 -");
  EXPECT_EQ(winning.review("c2 e2", "e2;xe2,e3,e4,e5,Ge6", 0.5, 1).explanation,
            "misses a win at once");
}

TEST(Review, ALineThatEndsTheGameIsAWinOnlyIfTheSearchIsSure) {
  const Reviewer last_piece("standard", with_column_e(".www...", "w 1 9 -"));
  EXPECT_EQ(last_piece.review("c2 d2", "e2 d2", 0).explanation,
            "lets Black win at once, as White's reserve runs out");
  EXPECT_FALSE(contains(last_piece.why("c2 d2", "e2 d2"), "win"));
}

TEST(Review, NamesWhatTheTurnItselfGivesAway) {
  EXPECT_EQ(Reviewer("ultimate", with_column_e(".......", "w 9 9 - y2/y2")).why("c2 d2", "Yc2 d2"),
            "gives up two potentials in hand");
  EXPECT_EQ(Reviewer("tournament", with_column_e(".......", "w 9 9 wb")).why("c2 d2", "Gc2 d2"),
            "stops entering GIPF pieces with two on the board");
  EXPECT_EQ(Reviewer("ultimate", with_column_e("...(wt)...")).why("+0;c2 d2", "+f2;c2 d2"),
            "declines an extra push");
  EXPECT_EQ(
      Reviewer("standard", with_column_e(".wwW...")).why("e2;xe2,e3,e4,Ge5 d2", "e2;xe2,e3,e4 d2"),
      "takes a GIPF piece off the board");
  EXPECT_EQ(
      Reviewer("ultimate", with_column_e("...(bp)W..", "w 9 9 - y2/-")).why("c2 e5>e6", "Yd2 c2"),
      "gives up two potentials in hand, and lets Black cover a GIPF piece at once");
}

TEST(GameAnalysis, AStopLeavesOnlyWholePositions) {
  const AnyGame game = random_game({}, 1);
  const PlainEvaluator evaluator;
  const SearchRequest request{{.simulations = 20}, &evaluator};
  const auto whole = analyse_game(game, *Searchers().make(0), request);
  ASSERT_EQ(whole.size(), game.length() + 1);
  int polls = 0;
  const auto part =
      analyse_game(game, *Searchers().make(0), request, 1, [&] { return ++polls > 70; });
  ASSERT_GT(part.size(), 1U);
  ASSERT_LT(part.size(), whole.size());
  for (size_t i = 0; i < part.size(); ++i)
    EXPECT_EQ(part[i].white_win_chance, whole[i].white_win_chance);
}

}  // namespace
}  // namespace gipfel
