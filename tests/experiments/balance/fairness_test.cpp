#include "core/records/record.h"
#include "stats/proportion.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

using BalanceVerdict = Runs;

constexpr auto kSearching =
    "{kind: balance, games: 40, skill: {doublings: 0}, players: [{model: default, simulations: "
    "16}]}";

TEST_F(BalanceVerdict, TooFewGamesSaysHowManyMoreGiveOneOfTheOthers) {
  const std::string yaml =
      "{kind: balance, games: 100, margin: 0.05, players: [random], variants: [tournament, basic]}";
  const Outcome few = run("b", yaml);
  const Json& verdict = few.result["rows"][0]["fairness"];
  EXPECT_EQ(verdict["verdict"], "too few games");
  EXPECT_EQ(verdict["more_games"], 1437);
  EXPECT_TRUE(contains(few.answer, "tournament is undecided: White wins"));
  EXPECT_TRUE(contains(text("b/balance.csv"), "fairness_more_games"));
  const Outcome enough = run("b", yaml, {"games=1537"});
  EXPECT_TRUE(contains(enough.answer, "tournament is fair to within 5 points"));
  EXPECT_TRUE(contains(enough.answer, "basic is unfair in Black's favour"));
}

TEST_F(BalanceVerdict, ALeadWithinTheMarginIsNeverCalledUnfair) {
  // Random play gives White 48.0% in Standard.
  const Outcome found = run("b", "{kind: balance, games: 10000, margin: 0.026, players: [random]}");
  const Json& row = found.result["rows"][0];
  ASSERT_LT(row["high"], 0.5);
  ASSERT_LT(row["low"], 0.474);
  EXPECT_EQ(row["fairness"]["verdict"], "too few games");
  EXPECT_TRUE(contains(found.answer, "too near the margin of 2.6 points"));
}

TEST_F(BalanceVerdict, TheHeadlineHasEveryPlayerInTwoSentencesAtMost) {
  const std::string yaml =
      "{kind: balance, games: 600, margin: 0.05, skill: {doublings: 0}, rules: basic, players: "
      "[random, {type: classic, depth: 1}]}";
  const auto sentences = [](const std::string& text) {
    return std::ranges::count_if(split_words(text), [](auto word) { return word.ends_with('.'); });
  };
  const std::string both = run("two", yaml).answer;
  EXPECT_TRUE(contains(both, "basic is unfair in Black's favour with random: White wins"));
  EXPECT_TRUE(contains(both, " with classic depth 1: White wins"));
  EXPECT_LE(sentences(both), 2);
  const std::string many = run("six", yaml, {"grid={reserve.white: [5, 6, 7]}"}).answer;
  EXPECT_TRUE(contains(many, "3 unfair with random; and 3 unfair with classic depth 1."));
  EXPECT_EQ(sentences(many), 2);
  EXPECT_TRUE(run("one", yaml, {"players=[random]"}).answer.starts_with("With random playing, "));
}

TEST_F(BalanceVerdict, OpeningsAreASampleToo) {
  // The side that completes its row gets pieces back, and outlasts the other.
  const Path lines = folder.write("lines.txt", "b5 e2\ne2 h5\ne2 b5\n");
  const Outcome found =
      run("b", fmt::format("{{kind: balance, games: 300, openings: {}, players: [random], rules: "
                           "{{base: basic, reserve: 5, "
                           "layout: {{white: [b2, b3, b4], black: [h2, h3, h4]}}}}}}",
                           in_yaml(lines)));
  const Json& row = found.result["rows"][0];
  EXPECT_GT(row["high"].get<double>() - row["low"].get<double>(), 0.3);
  EXPECT_EQ(row["fairness"]["verdict"], "too few games");
  EXPECT_TRUE(contains(found.answer, "Only more openings would settle that"));
  EXPECT_TRUE(contains(found.advice, "300 games start from only 3 of all possible openings"));
  EXPECT_TRUE(contains(
      run("book", "{kind: balance, games: 2, players: [random], openings: default}").answer,
      "which were chosen for being even"));
}

TEST_F(BalanceVerdict, ShowsThatDistinctGamesBeginWithFewLines) {
  const Path line = folder.write("line.txt", "c2 f7 d2 c6 g2 d7 f2 g6\n");
  const std::string yaml = "{kind: balance, games: 200, players: [random]}";
  const Outcome forced = run("forced", yaml, {"openings=" + in_yaml(line)});
  EXPECT_EQ(forced.result["rows"][0]["distinct_share"], 1);
  EXPECT_EQ(forced.result["rows"][0]["openings"]["commonest_share"], 1);
  EXPECT_TRUE(contains(forced.advice, "Half of the games begin with the same line of 8 turns"));
  EXPECT_EQ(run("free", yaml).result["rows"][0]["openings"]["lines_in_half_of_games"], 100);
}

TEST_F(BalanceVerdict, NamesWhatWasForcedOrRandom) {
  EXPECT_TRUE(contains(run("varied", kSearching).advice, "among the turns of nearly equal value"));
  const Outcome sampled = run("sampled", kSearching, {"sampled_turns=30", "opening_turns=2"});
  EXPECT_TRUE(contains(sampled.answer, "after 2 random turns"));
  EXPECT_TRUE(contains(sampled.advice, "the first 30 turns are sampled by their share"));
  const Outcome alone = run("alone", kSearching, {"sampled_turns=0"});
  EXPECT_TRUE(contains(alone.answer, "Too few of the games differ"));
  EXPECT_EQ(alone.result["variety"], "");
}

TEST_F(BalanceVerdict, AfterFourRandomTurnsNoneIsSampledUnlessAskedFor) {
  EXPECT_TRUE(contains(run("three", kSearching, {"opening_turns=3"}).advice, "nearly equal"));
  EXPECT_FALSE(contains(run("four", kSearching, {"opening_turns=4"}).advice, "nearly equal"));
  EXPECT_TRUE(contains(run("asked", kSearching, {"opening_turns=4", "varied_turns=40"}).advice,
                       "nearly equal"));
}

TEST_F(BalanceVerdict, StartsFromTheOpeningsAndResumesOnlyWithThem) {
  const Path lines = folder.write("lines.txt", "e1-e3 e9-e7\n");
  const std::string yaml = fmt::format(
      "{{kind: balance, games: 20, players: [random], openings: '{}'}}", lines.string());
  const Outcome found = run("b", yaml);
  EXPECT_TRUE(contains(found.answer, "from the openings in"));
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
