#include "core/records/record.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

using Contests = Runs;

constexpr auto kMatch = R"(
kind: match
games: 200
players: [{model: "$MODEL", simulations: 20}, {type: classic, depth: 1}]
)";
constexpr auto kLadder = R"(
kind: ladder
games: 30
players: [{type: classic, depth: 1}, random, {type: classic, depth: 3}]
)";
constexpr auto kTune = R"(
kind: tune
player: {model: "$MODEL", simulations: 16}
parameters: [puct.exploration, {setting: simulations, min: 2, max: 60, r_end: 0.05}]
games: 400
pairs_per_step: 4
final_games: 40
)";
constexpr auto kSelfplay = R"(
kind: selfplay
model: "$MODEL"
games: 150
shard_games: 40
selfplay: {simulations: 16}
)";

TEST_F(Contests, EachKindRepeatsExactlyOnOtherThreadsAndAcrossAStop) {
  for (const std::string yaml : {kMatch, kLadder, kTune, kSelfplay}) {
    const std::string name = document(yaml).find("kind")->text;
    const Outcome unbroken = run(name, yaml, {}, 1);
    run_until("metrics.jsonl", name + "-stopped", yaml);
    append_to_file(folder / (name + "-stopped/metrics.jsonl"), "{\"cut off");
    EXPECT_EQ(run(name + "-stopped", yaml, {}, 3).result, unbroken.result) << name;
    const std::string file = name == "selfplay" ? "/shards/0000001.shard" : "/games.txt";
    EXPECT_TRUE(text(name + file) == text(fmt::format("{}-stopped{}", name, file))) << name;
    EXPECT_EQ(parse_json(text(name + "/summary.json"), "summary")["result"], unbroken.result);
  }
}

TEST_F(Contests, PairsShareAnOpeningWithColoursSwapped) {
  run("m", kMatch, {"games=20"});
  const auto records = parse_records(text("m/games.txt"));
  ASSERT_EQ(records.size(), 20U);
  for (size_t i = 0; i < 20; i += 2) {
    EXPECT_EQ(records[i].game.position(4), records[i + 1].game.position(4));
    EXPECT_NE(records[i].game.position(4), records[(i + 2) % 20].game.position(4));
    EXPECT_EQ(records[i].players[Colour::kWhite], "small at 20");
    EXPECT_EQ(records[i + 1].players[Colour::kWhite], "classic depth 1");
  }
}

TEST_F(Contests, MoreGamesExtendAMatchButOtherChangesAreRefusedByName) {
  run("m", kMatch, {"games=10"});
  EXPECT_EQ(run("m", kMatch, {"games=30"}).result, run("whole", kMatch, {"games=30"}).result);
  EXPECT_TRUE(contains(error_of([&] { run("m", kMatch, {"players.1.depth=2"}); }),
                       "players.1.depth = 1, which cannot change to 2"));
  save_model(folder / "small.safetensors", lively_model(kSmallLine, 2));
  EXPECT_TRUE(contains(error_of([&] { run("m", kMatch); }), "model files have changed"));
}

TEST_F(Contests, APlayerAgainstItselfComesOutLevel) {
  const Json same = run("mcts", kMatch,
                        {"games=20", fmt::format("players.1={{simulations: 20, model: {}}}",
                                                 in_yaml(folder / "small.safetensors"))})
                        .result;
  EXPECT_EQ(same["score"]["value"], 0.5);
  EXPECT_LT(same["score"]["low"], 0.5);
  const Json elo =
      run("random", "{kind: match, games: 4000, players: [random, random]}").result["elo"];
  EXPECT_LT(elo["low"], 0);
  EXPECT_GT(elo["high"], 0);
  EXPECT_LT(elo["high"], 25);
}

TEST_F(Contests, TheSequentialTestStopsEarlyEitherWay) {
  const std::string yaml =
      "{kind: match, games: 10000, sprt: {elo1: 30}, players: [{type: classic, depth: 2}, random]}";
  const Json better = run("better", yaml).result;
  EXPECT_EQ(better["sprt"]["verdict"], "H1");
  EXPECT_LT(better["games"], 200);
  EXPECT_EQ(better["losses"], 0);
  EXPECT_LT(better["elo"]["high"], 5000);
  EXPECT_EQ(run("worse", yaml, {"players.0=random", "players.1={type: classic, depth: 2}"})
                .result["sprt"]["verdict"],
            "H0");
  EXPECT_TRUE(contains(text("better/report.html"), "accept H1"));
}

TEST_F(Contests, UnfinishedGamesAreReportedAsThat) {
  const Json result = run("m", "{kind: match, games: 4, max_turns: 21}").result;
  EXPECT_EQ(result["unfinished"], 4);
  EXPECT_EQ(result["score"]["value"], 0.5);
}

TEST_F(Contests, ALadderRanksAndAnchors) {
  const Json ratings = run("l", kLadder).result["ratings"];
  EXPECT_EQ(ratings[0]["player"], "classic depth 3");
  EXPECT_GT(ratings[0]["elo"]["low"], 0);
  EXPECT_EQ(ratings[1]["elo"]["value"], 0);
  EXPECT_LT(ratings[2]["elo"]["high"], 0);
  EXPECT_EQ(run("g", kLadder, {"schedule=gauntlet", "games=2"}).result["pairings"].size(), 2U);
}

TEST_F(Contests, TuningRecoversFromABadSettingAndItsFragmentLoads) {
  const Json result = run("t", R"(
kind: tune
player: {simulations: 32, puct: {policy_temperature: 0.2}}
parameters: [{setting: puct.policy_temperature, min: 0.1, max: 6, c_end: 0.6, r_end: 0.05}]
games: 400
final_games: 100
)")
                          .result;
  EXPECT_GT(result["parameters"][0]["tuned"], 1.5);
  EXPECT_GT(result["match"]["score"]["low"], 0.5);
  const Launch match =
      make_launch(document("{kind: match, players: [{extends: t/tuned.yaml}, random]}"));
  EXPECT_TRUE(
      contains(yaml_text(match.resolved()),
               "policy_temperature: " + real_text(result["parameters"][0]["tuned"].get<double>())));
}

TEST_F(Contests, OutsideEnginesPlayAndTheirFaultsAreNeverScored) {
  const std::string yaml = fmt::format(
      "{{kind: match, games: 4, rules: basic, players: [random, {{type: ugi, depth: 1, options: "
      "{{Player: classic}}, command: ['{}/gipfel-engine']}}]}}",
      GIPFEL_BIN_DIR);
  EXPECT_EQ(run("good", yaml).result["losses"], 4);

  const Path script = folder.write("crash.sh", R"(while read -r word _; do case $word in
    ugi) echo ugiok;; isready) echo readyok;; go) echo "out of ideas" >&2; exit 3;; esac; done)");
  const std::string crashing =
      fmt::format("players.1={{type: ugi, depth: 1, command: [sh, {}]}}", script.string());
  const Outcome found = run("bad", yaml, {crashing, "max_faults=9"});
  EXPECT_EQ(found.result["games"], 0);
  ASSERT_EQ(found.result["faults"].size(), 4U);
  EXPECT_TRUE(contains(found.result["faults"][0]["message"].get<std::string>(), "out of ideas"));
  EXPECT_TRUE(contains(text("bad/games.csv"), ",fault,"));
  EXPECT_TRUE(contains(error_of([&] { run("worse", yaml, {crashing}); }), "more than 3 faults"));
}

}  // namespace
}  // namespace gipfel
