#include "core/records/record.h"
#include "tests/runs.h"

// A verdict claims no more than the games show.
namespace gipfel {
namespace {

using Verdicts = Runs;

constexpr auto kTwoGames =
    "games: 40, opening_turns: 0, players: [{model: $MODEL, simulations: 2}, {model: $MODEL, "
    "simulations: 30}]";

TEST_F(Verdicts, AMatchCountsRepeatsOnceAlsoAcrossAStop) {
  const std::string yaml = fmt::format("{{kind: match, sprt: {{elo1: 200}}, {}}}", kTwoGames);
  run("m", yaml, {"games=10"});
  const Outcome found = run("m", yaml);
  EXPECT_EQ(found.result["games"], 40);
  EXPECT_EQ(found.result["counted_games"], 2);
  EXPECT_EQ(found.result["sprt"]["verdict"], "undecided");
  EXPECT_TRUE(found.result["elo"]["low"] < 0 && found.result["elo"]["high"] > 0);
  EXPECT_TRUE(contains(found.answer, "in 40 games, 2 without the repeats"));
  EXPECT_TRUE(contains(text("m/summary.json"), "Raise opening_turns"));
}

TEST_F(Verdicts, LaddersAndTuningCountRepeatsOnce) {
  EXPECT_EQ(run("l", fmt::format("{{kind: ladder, {}}}", kTwoGames))
                .result["pairings"][0]["counted_games"],
            2);
  const Outcome tuned = run("t",
                            "{kind: tune, opening_turns: 0, games: 2, final_games: 20, player: "
                            "{model: $MODEL, simulations: 4}}");
  EXPECT_EQ(tuned.result["match"]["counted_games"], 2);
  for (const char* summary : {"l/summary.json", "t/summary.json"})
    EXPECT_TRUE(contains(text(summary), "many games repeat"));
}

TEST_F(Verdicts, GamesThatDifferAllCount) {
  EXPECT_EQ(run("m", "{kind: match, games: 400, opening_turns: 0, players: [random, random]}")
                .result["counted_games"],
            400);
}

TEST_F(Verdicts, TheWordsAgreeWithTheEloInterval) {
  for (const int games : {2, 4, 6, 8, 10}) {
    const Outcome found = run(
        "m",
        fmt::format("{{kind: match, players: [{{type: classic, depth: 2}}, random], games: {}}}",
                    games));
    EXPECT_EQ(static_cast<bool>(contains(found.answer, "is stronger")),
              found.result["elo"]["low"] > 0)
        << found.answer;
    const Outcome study =
        run("b", fmt::format("{{kind: balance, players: [{{type: classic, depth: 2}}], black: "
                             "random, skill: {{doublings: 0}}, games: {}}}",
                             games));
    EXPECT_EQ(static_cast<bool>(contains(study.answer, "White's favour")),
              study.result["rows"][0]["white_elo"]["low"] > 0)
        << study.answer;
  }
}

TEST_F(Verdicts, AStudysRecordsNameEachSidesPlayer) {
  run("b",
      "{kind: balance, games: 1, records: true, players: [{type: random, name: Strong}], black: "
      "{type: random, name: Weak}}");
  const Record record = parse_records(text("b/games.txt")).at(0);
  EXPECT_EQ(record.players[Colour::kWhite], "Strong");
  EXPECT_EQ(record.players[Colour::kBlack], "Weak");
}

TEST_F(Verdicts, AStudysGridAdvisesOnlyWhatAStudyHas) {
  const std::string values = "[4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]";
  EXPECT_TRUE(contains(
      refusal(fmt::format("{{kind: balance, grid: {{reserve.white: {}, reserve.black: {}}}}}",
                          values, values)),
      "more than 256 points; give fewer values"));
  EXPECT_TRUE(contains(refusal("{kind: balance, grid: {reserve: {min: 4, max: 9}}}"),
                       "expected a list of values, under"));
}

}  // namespace
}  // namespace gipfel
