#include "base/settings.h"
#include "frontends/engine/inbox.h"
#include "search/mcts/puct_settings.h"
#include "tests/frontends/engine/conversation.h"

namespace gipfel {
namespace {

const std::string standard_start = "B..W/...../....../W.....B/....../...../B..W w 12 12 -";

TEST(Protocol, IntroducesItselfWithAnOptionForEverySetting) {
  const Lines lines = replies_to("ugi\n", {small_model_file(), {}});
  EXPECT_TRUE(lines.front().starts_with("id name Gipfel"));
  EXPECT_EQ(lines.back(), "ugiok");
  PuctSettings settings;
  EXPECT_EQ(starting_with(lines, "option name ").size(), 11 + Schema(settings).settings().size());
  const std::string text = join(lines, "\n");
  EXPECT_TRUE(contains(text, "option name Rules type string default standard\n"));
  EXPECT_TRUE(contains(text, "option name Player type combo default mcts var mcts var classic\n"));
  EXPECT_TRUE(contains(text, "option name MoveOverhead type spin default 30 min 0 max 60000\n"));
  EXPECT_TRUE(contains(text, "option name MultiPV type spin default 1 min 1 max 500\n"));
  EXPECT_TRUE(contains(text, "option name FirstPlayUrgency type string default "));
}

TEST(Protocol, AnswersQueries) {
  const std::string queries = "query p1turn\nquery gameover\nquery result\n";
  EXPECT_EQ(
      replies_to("query fen\n" + queries),
      (Lines{"response " + standard_start, "response true", "response false", "response none"}));
  EXPECT_EQ(
      replies_to("position fen w.../...../....../......./....../...../...b w 1 0 - moves e2\n" +
                 queries),
      (Lines{"response false", "response true", "response p1win"}));
}

TEST(Protocol, TakesRulesAsYamlUnderAnyLetterCase) {
  EXPECT_EQ(replies_to("SetOption name RULES value {base: basic, reserve: {black: 13}}\n"
                       "position startpos moves\nquery fen\n"),
            Lines{"response b..w/...../....../w.....b/....../...../b..w w 12 13 -"});
}

TEST(Protocol, BadInputGetsOneErrorAndChangesNothing) {
  const std::string before = "position startpos moves c2\n";
  const std::string after = "\nquery fen\nuginewgame\nquery fen\ngo perft 0\n";
  const Lines expected = replies_to(before + after);
  const Lines bad_lines{"dance",
                        "\x1b[2J",
                        "query",
                        "query weather",
                        "position",
                        "position startpos c2",
                        "position fen",
                        "position moves c2",
                        "position startpos moves c2 e5",
                        "position fen x w 1 1 -",
                        "position fen b.../...../....../.www.../....../...../.... w 5 5 - moves e2",
                        "setoption",
                        "setoption name Hash value 16",
                        "setoption name Rules",
                        "setoption name Rules value chess",
                        "setoption name Rules value {base: basic, reserve: 0",
                        "setoption name Rules value {base: basic, reserve: {white: 30}}",
                        "setoption name Player value oracle",
                        "setoption name Exploration value nan",
                        "setoption name Model value /no/such/file",
                        "go nodes",
                        "go nodes 0",
                        "go depth x",
                        "go sideways",
                        "go searchmoves",
                        "go searchmoves e5 nodes 1",
                        "ponderhit",
                        "setoption name Elo value 5",
                        "go perft 13",
                        "go perft -1",
                        "go perft 1 nodes 1",
                        std::string(kMaxCommandBytes + 1, 'a')};
  for (const std::string& bad : bad_lines) {
    Lines lines = replies_to(fmt::format("{}{}{}", before, bad, after));
    EXPECT_TRUE(lines.front().starts_with("info string error: ")) << in_quotes(bad);
    EXPECT_EQ(lines.front(), printable(lines.front()));
    lines.erase(lines.begin());
    EXPECT_EQ(lines, expected) << in_quotes(bad);
  }
}

TEST(Protocol, ReadsByteOrderMarksAndAnyLineEnds) {
  const Lines expected{"readyok", "response true"};
  EXPECT_EQ(replies_to("\xEF\xBB\xBFisready\r\n\r\n \t\n  query\tp1turn"), expected);
  std::string utf16 = "\xFF\xFE";
  for (const char letter : std::string("isready\r\nquery p1turn\r\n")) utf16 += {letter, '\0'};
  EXPECT_EQ(replies_to(utf16), expected);
}

TEST(Protocol, ReadsNothingAfterQuit) {
  EXPECT_EQ(replies_to("isready\nquit\nisready\n"), Lines{"readyok"});
}

TEST(Protocol, PerftCountsEachTurn) {
  const Lines lines = replies_to("go perft 3\n");
  EXPECT_EQ(starting_with(lines, "info string ").size(), 30);
  EXPECT_EQ(lines.back(), "nodes 28380");
  EXPECT_EQ(replies_to("setoption name Rules value basic\ngo perft 4\n").back(), "nodes 426024");
}

TEST(Protocol, AStoppedPerftGivesNoTotal) {
  EXPECT_EQ(replies_to("go perft 12\nstop\n"), Lines{"info string perft was stopped"});
}

TEST(Protocol, SaysOnceThatItHasNoModel) {
  const Lines lines = replies_to("go depth 1\ngo depth 1\n", {{}, "/no/such/file"});
  EXPECT_EQ(starting_with(lines, "info string"),
            Lines{"info string there is no model, so the engine plays as classic"});
  EXPECT_EQ(starting_with(lines, "bestmove").size(), 2);
}

TEST(Protocol, UsesTheFallbackModelOrTheOneInTheOption) {
  const std::string option =
      fmt::format("setoption name Model value {}\n", small_model_file().string());
  for (const Lines& lines : {replies_to("go nodes 9\n", {{}, small_model_file()}),
                             replies_to(option + "go nodes 9\n")}) {
    ASSERT_EQ(lines.size(), 2);
    EXPECT_TRUE(contains(lines[0], " nodes 9 "));
  }
}

TEST(Protocol, SaysOnceThatItPlaysWithoutThePieRule) {
  const Lines lines = replies_to("setoption name Rules value {pie: true}\ngo nodes 1\n");
  EXPECT_TRUE(contains(lines.front(), "without the pie rule"));
  EXPECT_EQ(
      std::ranges::count_if(
          lines, [](const std::string& line) { return line.find("pie") != std::string::npos; }),
      1);
}

TEST(Protocol, SaysWhenTheModelHasNotLearnedTheRules) {
  const Lines lines =
      replies_to("setoption name Rules value basic\ngo nodes 1\n", {small_model_file(), {}});
  EXPECT_TRUE(contains(lines.front(), "has not learned the rules 'basic'"));
}

}  // namespace
}  // namespace gipfel
