#include "core/records/record.h"
#include "stats/proportion.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

using BalanceVerdict = Runs;

constexpr auto kSearching =
    "{kind: balance, games: 40, skill: {doublings: 0}, players: [{simulations: 16}]}";

TEST_F(BalanceVerdict, TooFewGamesSaysHowManyMoreGiveOneOfTheOthers) {
  const std::string yaml =
      "{kind: balance, games: 100, margin: 0.05, players: [random], variants: [tournament, basic]}";
  const Outcome few = run("b", yaml);
  const Json& verdict = few.result["rows"][0]["fairness"];
  EXPECT_EQ(verdict["verdict"], "too few games");
  EXPECT_EQ(verdict["more_games"], 1437);
  EXPECT_TRUE(contains(few.answer, "up to 1437 more are needed for a margin of 5 points"));
  EXPECT_TRUE(contains(text("b/balance.csv"), "fairness_more_games"));
  const Outcome enough = run("b", yaml, {"games=1537"});
  EXPECT_TRUE(contains(enough.answer, "Under tournament, fair to within 5 points"));
  EXPECT_TRUE(contains(enough.answer, "Under basic, unfair by"));
  EXPECT_TRUE(contains(enough.answer, "in Black's favour"));
}

TEST_F(BalanceVerdict, NamesWhatWasForcedOrRandom) {
  EXPECT_TRUE(contains(run("varied", kSearching).answer, "sampled among the nearly best"));
  const Outcome sampled = run("sampled", kSearching, {"sampled_turns=30", "opening_turns=2"});
  EXPECT_TRUE(
      contains(sampled.answer, "2 random opening turns, then 30 first turns sampled by share"));
  EXPECT_FALSE(contains(sampled.answer, "nearly best"));
  const Outcome alone = run("alone", kSearching, {"sampled_turns=0"});
  EXPECT_FALSE(contains(alone.answer, "sampled"));
  EXPECT_TRUE(contains(alone.answer, "too few games that differ"));
  EXPECT_EQ(alone.result["variety"], "");
}

TEST_F(BalanceVerdict, AfterFourRandomTurnsNoneIsSampledUnlessAskedFor) {
  EXPECT_TRUE(contains(run("three", kSearching, {"opening_turns=3"}).answer, "nearly best"));
  EXPECT_FALSE(contains(run("four", kSearching, {"opening_turns=4"}).answer, "nearly best"));
  EXPECT_TRUE(contains(run("asked", kSearching, {"opening_turns=4", "varied_turns=40"}).answer,
                       "nearly best"));
}

TEST_F(BalanceVerdict, StartsFromTheOpeningsAndResumesOnlyWithThem) {
  const Path lines = folder.write("lines.txt", "e1-e3 e9-e7\n");
  const std::string yaml = fmt::format(
      "{{kind: balance, games: 20, players: [random], openings: '{}'}}", lines.string());
  const Outcome found = run("b", yaml);
  EXPECT_TRUE(contains(found.answer, "openings forced from"));
  EXPECT_EQ(found.result["rows"][0]["first_turns"][0]["share"], 1);
  folder.write("lines.txt", "c2\n");
  EXPECT_TRUE(contains(error_of([&] { run("b", yaml); }), "changed"));
}

TEST_F(BalanceVerdict, MirrorImagesAreOneGame) {
  const Json row =
      run("b", R"({kind: balance, games: 200, rules: {base: basic, layout: empty, reserve: 1},
      players: [random]})")
          .result["rows"][0];
  // Of the 18 times 18 or more games of two turns, about a twelfth differ.
  EXPECT_LT(row["distinct_share"], 0.25);
}

TEST_F(BalanceVerdict, UnderThePieRuleTheRateIsTheOpeners) {
  for (const std::string first : {"white", "black"}) {
    const Outcome found =
        run(first, R"({kind: balance, games: 60, records: true, skill: {doublings: 0},
        players: [{type: random, name: W}], black: {type: random, name: B},
        rules: {base: basic, pie: true}})",
            {"rules.first=" + first});
    int openers_wins = 0;
    double swaps = 0;
    for (const Record& record : parse_records(text(first + "/games.txt"))) {
      swaps += record.swapped ? 1 : 0;
      if (const auto won = record.winner())
        openers_wins += record.players[*won] == (first == "white" ? "W" : "B") ? 1 : 0;
    }
    const Json& row = found.result["rows"][0];
    EXPECT_GT(swaps, 0);
    EXPECT_EQ(row["white_wins"], openers_wins);
    EXPECT_EQ(row["swap_share"], swaps / 60);
    EXPECT_TRUE(contains(found.answer, "the opener wins"));
  }
}

TEST_F(BalanceVerdict, FirstTurnsAreInOrderOfRateWithIntervalsThatHoldTogether) {
  const Json turns =
      run("b", "{kind: balance, games: 1200, players: [random]}").result["rows"][0]["first_turns"];
  ASSERT_EQ(turns.size(), 6U);
  for (double last = 1; const Json& turn : turns) {
    const auto rate = turn["white_win_rate"].get<double>();
    EXPECT_LE(rate, last);
    last = rate;
    EXPECT_NEAR(turn["low"].get<double>(),
                wilson_interval({rate, turn["games"].get<double>()}, z_for_comparisons(6)).low,
                1e-9);
  }
  EXPECT_TRUE(contains(text("b/report.html"), "all 6 intervals hold together"));
}

}  // namespace
}  // namespace gipfel
