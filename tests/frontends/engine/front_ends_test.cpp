#include <set>

#include "base/numbers.h"
#include "core/game.h"
#include "core/symmetry.h"
#include "core/text/turn_text.h"
#include "search/level.h"
#include "tests/frontends/engine/conversation.h"

// These tests check what user interfaces and match runners ask of the engine.
namespace gipfel {
namespace {

std::string word_after(const std::string& line, std::string_view key) {
  const auto words = split_words(line);
  return std::string(words.at(std::ranges::find(words, key) - words.begin() + 1));
}

Lines replies(const std::string& script) { return replies_to(script, {small_model_file(), {}}); }

TEST(MultiPv, GivesDistinctTurnsInTheOrderOfTheirScores) {
  const Lines lines = replies("setoption name MultiPV value 4\ngo nodes 100\n");
  ASSERT_EQ(lines.size(), 5U);
  EXPECT_EQ(lines.back(), "bestmove " + word_after(lines[0], "pv"));
  const auto reached = [&](size_t i) {
    return play(Game().position(), parse_turn({}, Game().position(), word_after(lines[i], "pv")));
  };
  for (size_t i = 1; i < 4; ++i) {
    EXPECT_EQ(word_after(lines[i], "multipv"), std::to_string(i + 1));
    EXPECT_LE(parse_integer(word_after(lines[i], "cp")),
              parse_integer(word_after(lines[i - 1], "cp")));
    for (size_t j = 0; j < i; ++j) EXPECT_FALSE(are_mirror_images(reached(i), reached(j)));
  }
}

TEST(SearchMoves, KeepsToThemAndLeavesNoTraceInTheNextSearch) {
  const Lines lines =
      replies("setoption name MultiPV value 9\ngo searchmoves c2 b1-c2 D2 nodes 60\n");
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_EQ((std::set{word_after(lines[0], "pv"), word_after(lines[1], "pv")}),
            (std::set<std::string>{"c2", "d2"}));
  for (const char* player : {"mcts", "classic"}) {
    const Lines turns =
        starting_with(replies(fmt::format(
                          "setoption name Player value {}\nsetoption name TreeReuse value always\n"
                          "position fen W.../...../....../.wwwB../....../...../.... w 9 9 -\n"
                          "go nodes 50 searchmoves h3\ngo nodes 50\ngo nodes 50 searchmoves h4\n",
                          player)),
                      "bestmove");
    ASSERT_EQ(turns.size(), 3U);
    EXPECT_EQ(turns[0], "bestmove h3");
    EXPECT_TRUE(contains(turns[1], "Ge6*"));
    EXPECT_EQ(turns[2], "bestmove h4");
  }
}

TEST(Ponder, IsNotOfferedOnATurnThatEndsTheGame) {
  const Lines lines = replies_to(
      "setoption name Rules value basic reserve.black=13\nsetoption name Ponder value true\n"
      "position fen w.../..b../....../...w.../.b..../...../...b w 1 2 -\ngo nodes 2000\n",
      {small_model_file(), {}});
  EXPECT_EQ(starting_with(lines, "info string error"), Lines{});
  EXPECT_EQ(split_words(lines.back()).size(), 2U) << lines.back();
}

TEST(Ponder, WaitsForStopEvenInAFinishedGame) {
  const Lines lines = replies_to(
      "position fen w.../...../....../......./....../...../...b w 0 2 -\ngo "
      "ponder\nisready\nstop\n",
      {small_model_file(), {}});
  EXPECT_EQ(lines, (Lines{"info string error: the game is over", "readyok", "bestmove none"}));
}

TEST(Ponder, AnswersOnlyAfterPonderhitOrStop) {
  Conversation engine({small_model_file(), {}});
  engine.send("setoption name Ponder value true");
  for (const char* limit : {"movetime 20", "nodes 30", "p1time 900 p2time 900"}) {
    for (const char* ending : {"ponderhit", "stop"}) {
      engine.send(std::string("go ponder ") + limit);
      Lines before = engine.until("info depth");  // A timed search would have ended by now.
      engine.send("isready");
      std::ranges::copy(engine.until("readyok"), std::back_inserter(before));
      EXPECT_TRUE(starting_with(before, "bestmove").empty());
      engine.send(ending);
      Game game;
      const std::string answer = engine.until("bestmove").back();
      for (const char* key : {"bestmove", "ponder"})
        game.play(parse_turn({}, game.position(), word_after(answer, key)));
    }
  }
}

TEST(Elo, HoldsTheSearchBackMoreTheLowerItIs) {
  int64_t last = 0;
  for (const int elo : {kLowestElo, 2300, 2800, kHighestElo}) {
    const Lines lines = replies(fmt::format("setoption name Elo value {}\ngo nodes 9999\n", elo));
    const int64_t nodes = parse_integer(word_after(lines.at(0), "nodes"));
    EXPECT_GT(nodes, std::exchange(last, nodes));
  }
  EXPECT_LT(last, 9999);
}

// This runner plays as cutegames does with a game that it does not know: it checks no turn, has no
// limit on their number, asks the first engine whose turn it is, and ends only when the mover says
// that the game is over.
class Runner {
 public:
  // Gipfel plays White. `black` may choose Black's turns, as an engine that never says so.
  std::string result(const std::string& start,
                     const std::function<std::string(size_t)>& black = {}) {
    send("uginewgame");
    for (Lines turns; turns.size() < 1000;) {
      send(fmt::format("position {}{}{}", start, turns.empty() ? "" : " moves ", join(turns, " ")));
      if (black && ask("query p1turn", "response") == "false") {
        turns.push_back(black(turns.size()));
      } else if (ask("query gameover", "response") == "true") {
        return ask("query result", "response");
      } else {
        turns.push_back(ask(go, "bestmove"));
      }
    }
    return "it never ends";
  }

  void send(const std::string& line) { engine_.send(line); }

  std::string go = "go nodes 4";

 private:
  std::string ask(const std::string& command, const std::string& reply) {
    send(command);
    const std::string line = engine_.until(reply).back();
    EXPECT_EQ(split_words(line).size(), 2U) << line;
    return word_after(line, reply);
  }

  Conversation engine_{{small_model_file(), {}}};
};

TEST(Cutegames, EveryGameEnds) {
  Runner runner;
  for (const char* go : {"go nodes 4", "go depth 1", "go p1time 40 p2time 40 p1inc 0 p2inc 0"}) {
    runner.go = go;
    EXPECT_TRUE(contains(runner.result("startpos"), "win"));
  }
  EXPECT_EQ(runner.result("startpos", [](size_t) { return "e5"; }), "p1win");
  EXPECT_EQ(runner.result("fen no position", [](size_t) { return "c2"; }), "none");
  runner.send("setoption name MaxTurns value 30");
  runner.go = "go nodes 1 searchmoves c2;xc2";
  EXPECT_EQ(runner.result("fen ..../.WWWW/....../......./....../.BBBB/.... w 5 5 -",
                          [](size_t) { return "g2;xg2"; }),
            "draw");
}

}  // namespace
}  // namespace gipfel
