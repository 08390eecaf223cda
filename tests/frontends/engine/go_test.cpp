#include "frontends/engine/go.h"

#include <set>

#include "base/numbers.h"
#include "core/game.h"
#include "core/text/turn_text.h"
#include "search/clock.h"
#include "search/level.h"
#include "tests/frontends/engine/conversation.h"

namespace gipfel {
namespace {

// White wins with any push, since Black has no reserve.
const std::string won_position = "position fen w.../...../....../......./....../...../...b w 1 0 -";

EngineModels with_model() { return {small_model_file(), {}}; }

int64_t number_after(const std::string& key, const std::string& line) {
  const auto words = split_words(line);
  return parse_integer(words.at(std::ranges::find(words, key) - words.begin() + 1));
}

std::string last_info(const Lines& lines) {
  const Lines infos = starting_with(lines, "info depth");
  return infos.empty() ? "" : infos.back();
}

class EachPlayer : public testing::TestWithParam<std::string> {
 protected:
  std::string choose_player() const { return "setoption name Player value " + GetParam() + '\n'; }
  Lines replies(const std::string& script) const {
    return replies_to(choose_player() + script, with_model());
  }
};
INSTANTIATE_TEST_SUITE_P(Go, EachPlayer, testing::Values("mcts", "classic"),
                         [](const auto& each) { return each.param; });

TEST_P(EachPlayer, EveryLimitEndsInALegalVariationAndItsFirstTurn) {
  for (const std::string limits :
       {"nodes 1", "nodes 300", "depth 3", "movetime 0", "movetime 20", "p1time -4 p2time 5",
        "p1time 300 p2time 300 p1inc 10 p2inc 10", "movetime 9999999 depth 2 nodes 1e9"}) {
    const Lines lines = replies("go " + limits + '\n');
    const std::string info = last_info(lines);
    for (const char* key : {" nodes ", " nps ", " time ", " score cp ", " pv "}) {
      ASSERT_TRUE(contains(info, key)) << limits;
    }
    const auto variation = split_words(std::string_view(info).substr(info.find(" pv ") + 4));
    Game game;
    for (const std::string_view turn : variation) {
      game.play(parse_turn(game.rules(), game.position(), turn));
    }
    EXPECT_EQ(lines.back(), fmt::format("bestmove {}", variation.front())) << limits;
  }
}

TEST_P(EachPlayer, ReachesTheDepth) {
  EXPECT_EQ(number_after("depth", last_info(replies("go depth 4\n"))), 4);
}

TEST_P(EachPlayer, ScoresAForcedEndAsMate) {
  EXPECT_TRUE(contains(last_info(replies(won_position + "\ngo depth 3\n")), "score mate 1 "));
  const std::string lost = "position fen w.../...../....../......./....../...../...b w 1 5 -";
  EXPECT_TRUE(contains(last_info(replies(lost + "\ngo depth 3\n")), "score mate -1 "));
}

TEST_P(EachPlayer, InfiniteWaitsForStopEvenWhenTheGameIsDecided) {
  Conversation engine(with_model());
  engine.send(choose_player() + won_position + "\ngo infinite");
  engine.until("info depth");
  engine.send("position startpos\nquery gameover\nisready");
  const Lines lines = engine.until("readyok");
  EXPECT_EQ(starting_with(lines, "bestmove"), Lines{});
  EXPECT_EQ(starting_with(lines, "info string error").size(), 1);
  EXPECT_EQ(starting_with(lines, "response"), Lines{"response false"});
  engine.send("stop");
  EXPECT_EQ(split_words(engine.until("bestmove").back()).size(), 2);
}

TEST_P(EachPlayer, AnswersIsreadyAndStopDuringALongSearch) {
  Conversation engine(with_model());
  engine.send(choose_player() + "go movetime 9999999\nisready");
  EXPECT_EQ(starting_with(engine.until("readyok"), "bestmove"), Lines{});
  engine.send("query p1turn\nstop");
  const Lines lines = engine.until("response");
  ASSERT_GE(lines.size(), 2);
  EXPECT_TRUE(lines[lines.size() - 2].starts_with("bestmove"));
}

TEST_P(EachPlayer, QuitAndTheEndOfInputEndAnEndlessSearch) {
  EXPECT_TRUE(replies("go movetime 9999999\nquit\n").back().starts_with("bestmove"));
  EXPECT_TRUE(replies("go infinite\n").back().starts_with("bestmove"));
}

TEST(Go, InfiniteGoesOnWhenTheTreeIsFull) {
  Conversation engine(with_model());
  engine.send("setoption name TreeMegabytes value 1\ngo infinite");
  while (number_after("nodes", engine.until("info depth").back()) < 5000) {
  }
  engine.send("isready");
  EXPECT_EQ(starting_with(engine.until("readyok"), "bestmove"), Lines{});
}

TEST(Go, TakesTheMoversClockOrTheMovetimeIfThatIsShorter) {
  const std::string clocks = "p1time 3000 p2time 60000 p1inc 0 p2inc 500";
  EXPECT_EQ(parse_go(clocks, Game(), 0).limits.seconds, time_for_turn({3, 0}, 0).most);
  EXPECT_EQ(parse_go(clocks, Game(Rules{.first = Colour::kBlack}), 0).limits.seconds,
            time_for_turn({60, 0.5}, 0).most);
  EXPECT_EQ(
      parse_go(clocks + " movetime 250", Game(Rules{.first = Colour::kBlack}), 0).limits.seconds,
      0.25);
  EXPECT_TRUE(contains(
      error_of([] { parse_go("p1time 9", Game(Rules{.first = Colour::kBlack}), 0); }), "p2time"));
}

TEST(Go, SpreadsTheClockOverTheMovesToGo) {
  const auto usual = [](const std::string& more) {
    return parse_go("p1time 60000 p2time 60000 " + more, Game(), 0).limits.usual_seconds;
  };
  EXPECT_NEAR(usual("movestogo 10"), 6, 0.01);
  EXPECT_NEAR(usual("movestogo 1"), 20, 0.01);
  EXPECT_EQ(usual("movestogo 0"), usual(""));
  EXPECT_EQ(usual("movestogo 40"), usual(""));
}

TEST(Go, ALevelCapsTheSearchAndThreadsShareIt) {
  EXPECT_EQ(number_after("nodes",
                         last_info(replies_to("setoption name Level value 8\ngo movetime 999999\n",
                                              with_model()))),
            strength_level(8).simulations);
  EXPECT_EQ(
      number_after("nodes", last_info(replies_to("setoption name Threads value 2\ngo nodes 5000\n",
                                                 with_model()))),
      5000);
}

TEST(Go, PipedSearchesRunInOrderAndToTheirEnd) {
  const Lines lines = replies_to(
      "go nodes 2000\nposition startpos moves c2\ngo nodes 3000\ngo infinite\nstop\ngo nodes "
      "1000\n",
      with_model());
  std::vector<int64_t> nodes;
  for (size_t i = 1; i < lines.size(); ++i) {
    if (lines[i].starts_with("bestmove")) nodes.push_back(number_after("nodes", lines[i - 1]));
  }
  ASSERT_EQ(nodes.size(), 4);
  EXPECT_EQ(nodes[0], 2000);
  EXPECT_EQ(nodes[1], 3000);
  EXPECT_EQ(nodes[3], 1000);
}

TEST(Go, AFinishedGameHasNoBestMove) {
  EXPECT_EQ(replies_to(won_position + " moves e2\ngo nodes 5\n"),
            (Lines{"info string error: the game is over", "bestmove none"}));
}

TEST(Go, TheSeedBreaksClassicsTiesTheSameWayEachTime) {
  std::set<std::string> turns;
  for (int seed = 0; seed < 10; ++seed) {
    const Lines answers = starting_with(
        replies_to(fmt::format("setoption name Seed value {}\ngo depth 1\ngo depth 1\n", seed)),
        "bestmove");
    EXPECT_EQ(answers.at(0), answers.at(1));
    turns.insert(answers[0]);
  }
  EXPECT_GT(turns.size(), 1);
}

}  // namespace
}  // namespace gipfel
