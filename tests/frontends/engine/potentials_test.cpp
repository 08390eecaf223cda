#include "core/text/turn_text.h"
#include "tests/frontends/engine/conversation.h"
#include "tests/stack_positions.h"

namespace gipfel {
namespace {

Lines under_ultimate(const std::string& script, const Path& model = "default") {
  return replies_to("setoption name Rules value ultimate\n" + script, {model, {}});
}

TEST(EngineWithPotentials, StartsWithHandsAndCountsPerft) {
  const Lines lines = under_ultimate("query fen\ngo perft 3\n");
  EXPECT_EQ(lines.front(),
            "response ..../...../....../......./....../...../.... w 21 21 WB "
            "t3z3d3y3p3/t3z3d3y3p3");
  EXPECT_EQ(lines.back(), "nodes 49872");
}

TEST(EngineWithPotentials, TakesAPositionWithStacksUnderAnyOfficialRules) {
  const std::string script =
      fmt::format("position fen {} moves d4>d5 Th2\nquery fen\n", kWithStacks);
  const Lines expected{
      "response .W../...../..w(wdbDwD)../.(by).(Wb).../....../...../(bt).B. w 5 4 - z1y2/-"};
  EXPECT_EQ(under_ultimate(script), expected);
  EXPECT_EQ(replies_to(script), expected);
}

TEST(EngineWithPotentials, EachPlayerGivesALegalVariationAndFindsAWinByACover) {
  for (const char* player : {"mcts", "classic"}) {
    const auto go = [&](const char* position, const char* limits) {
      return under_ultimate(fmt::format("setoption name Player value {}\nposition fen {}\ngo {}\n",
                                        player, position, limits));
    };
    const Lines lines = go(kWithStacks, "nodes 200 depth 2");
    EXPECT_EQ(starting_with(lines, "info string"), Lines{});
    const std::string& info = lines.at(lines.size() - 2);
    const auto variation = split_words(std::string_view(info).substr(info.find(" pv ") + 4));
    StackPosition position = parse_stack_position(kWithStacks);
    for (const std::string_view turn : variation)
      position = play(position, parse_turn(ultimate, position, turn));
    EXPECT_EQ(lines.back(), fmt::format("bestmove {}", variation.front()));
    EXPECT_EQ(go(kWithStacks, "nodes 9 searchmoves d4>e5").back(), "bestmove d4>e5");
    EXPECT_EQ(go(kWonByACover, "nodes 9").back(), "bestmove e5>e6");
  }
}

TEST(EngineWithPotentials, AModelWithoutThemSaysSoAndPlaysOnWithoutThem) {
  const Lines lines =
      under_ultimate("go nodes 9\nsetoption name Rules value standard\ngo nodes 9 searchmoves c2\n",
                     small_model_file());
  EXPECT_TRUE(contains(join(lines, "\n"), "no inputs for potentials"));
  EXPECT_EQ(starting_with(lines, "bestmove"), (Lines{"bestmove none", "bestmove c2"}));
}

}  // namespace
}  // namespace gipfel
