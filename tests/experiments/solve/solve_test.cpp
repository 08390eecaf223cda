#include <set>

#include "core/records/record.h"
#include "core/text/rules_text.h"
#include "experiments/solve/solve_settings.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

using Solve = Runs;

// In random play White wins 42% of Basic games, 48% of Standard, and a piece is worth 10 points.
constexpr auto kBasic = "kind: solve, margin: 0.04, rules: basic, players: [random]";

TEST_F(Solve, SpendsItsGamesOnThoseInDoubtAndConfirmsOnFreshOnes) {
  const Outcome found =
      run("s", fmt::format("{{{}, records: true, grid: {{reserve.black: [6, 8, 11, 14, 16, 18]}}}}",
                           kBasic));
  const Json& solution = found.result["solutions"][0];
  EXPECT_EQ(solution["winner"]["rules"], "basic reserve.black=11");
  EXPECT_EQ(solution["winner"]["games"], 2401);
  EXPECT_LT(solution["candidates"][5]["games"], 100);
  EXPECT_LT(3 * solution["search_games"].get<int>(), solution["grid_games"]);
  EXPECT_TRUE(contains(found.answer, "the closest to even is basic reserve.black=11"));
  std::set<std::string> distinct;
  for (const Record& record : parse_records(text("s/games.txt")))
    distinct.insert(record_text(record));
  EXPECT_EQ(distinct.size(), solution["search_games"].get<size_t>() + 2401);
  EXPECT_TRUE(contains(report_html({folder / "s"}, ""), "The winner, on fresh games"));
}

TEST_F(Solve, TakesTheSmallestChangeThatIsFairOrSaysThatNoneIs) {
  const std::string yaml =
      "{kind: solve, goal: smallest_change, margin: 0.06, players: [random], rules: {base: "
      "tournament, reserve: {black: 24}}, variants: [standard, {reserve: 18}, {reserve: {black: "
      "25}}]}";
  const Outcome found = run("s", yaml);
  EXPECT_TRUE(contains(found.answer, "the smallest change shown to be fair is tournament:"));
  const Json& candidates = found.result["solutions"][0]["candidates"];
  EXPECT_EQ(candidates[0]["change"]["settings"], 0);
  EXPECT_EQ(candidates[1]["games"], 0);
  EXPECT_TRUE(contains(run("none", yaml, {"variants=[{reserve: {black: 25}}]"}).answer,
                       "no change is confirmed as fair"));
  EXPECT_TRUE(contains(run("fair", yaml, {"rules=tournament", "variants=[basic]"}).answer,
                       "no change is needed"));
}

TEST_F(Solve, GivesTheHandicapAndTheGap) {
  const Outcome found = run("s", R"({kind: solve, margin: 0.05, players: [random], black: random,
      rules: {base: basic, reserve: {black: 8}}, grid: {reserve.black: [11, 14]}})");
  const Json& solution = found.result["solutions"][0];
  EXPECT_EQ(solution["handicap"], 3);
  EXPECT_GT(solution["elo_gap"]["low"], 100);
  EXPECT_TRUE(contains(found.answer, "level with 3 more pieces for Black"));
  EXPECT_TRUE(contains(text("s/report.html"), "Handicap against the Elo gap"));
  EXPECT_TRUE(contains(text("s/winners.csv"), "elo_gap_low"));
}

TEST_F(Solve, IsTheSameOnAnyThreadsAndWhenStoppedOrExtended) {
  const std::string yaml =
      "{kind: solve, margin: 0.1, rules: basic, players: [random, {type: classic, depth: 1}], "
      "black: random, grid: {reserve.black: [11, 13]}}";
  const Json whole = run("whole", yaml, {}, 1).result;
  run_until("metrics.jsonl", "stopped", yaml);
  EXPECT_EQ(run("stopped", yaml).result, whole);
  run("extended", yaml, {"final_games=10"});
  EXPECT_EQ(run("extended", yaml, {"final_games=0"}).result, whole);
  EXPECT_EQ(whole["solutions"].size(), 2U);
}

TEST_F(Solve, PlaysMoreFreshGamesWhereSomeDoNotCount) {
  const Json winner = run("s", R"({kind: solve, margin: 0.1, max_turns: 40, players: [random],
      grid: {reserve.black: [12, 13]}})")
                          .result["solutions"][0]["winner"];
  EXPECT_GT(winner["unfinished"], 0);
  EXPECT_EQ(winner["white_wins"].get<int>() + winner["black_wins"].get<int>(), 385);
}

TEST_F(Solve, NeedsAChoice) {
  EXPECT_TRUE(contains(refusal("{kind: solve, variants: [basic]}"), "nothing to choose from"));
  EXPECT_TRUE(contains(make_launch(document("kind: solve")).plan().work, "reserve.black=15"));
}

TEST(RulesChange, CountsSettingsAndThenSteps) {
  const auto change = [](const char* rules) {
    const RulesChange found = change_between({}, parse_rules(rules));
    return std::pair(found.settings, found.steps);
  };
  EXPECT_EQ(change("standard"), std::pair(0, 0));
  EXPECT_EQ(change("standard reserve.white=10 reserve.black=13"), std::pair(1, 3));
  EXPECT_EQ(change("standard captures_to_win=5 pie=true"), std::pair(2, 2));
}

}  // namespace
}  // namespace gipfel
