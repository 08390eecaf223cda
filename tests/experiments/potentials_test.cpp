#include "core/records/record.h"
#include "selfplay/shard.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

using UltimateRuns = Runs;

std::vector<std::string> each_contest(const std::string& model) {
  const std::string player = fmt::format("{{model: {}, simulations: 4}}", model);
  return {fmt::format("{{kind: match, games: 6, rules: [ultimate, basic], players: [{}, {{type: "
                      "classic, depth: 1}}]}}",
                      player),
          fmt::format("{{kind: ladder, games: 2, rules: ultimate, players: [{}, random, {{search: "
                      "gumbel, simulations: 4}}, {{type: classic, depth: 1}}]}}",
                      player),
          fmt::format("{{kind: tune, games: 8, final_games: 2, pairs_per_step: 2, rules: ultimate, "
                      "player: {}}}",
                      player)};
}

TEST_F(UltimateRuns, EachContestRepeatsOnOtherThreadsAndItsRecordsAreRead) {
  for (const std::string& yaml : each_contest("default")) {
    const std::string name = document(yaml).find("kind")->text;
    EXPECT_EQ(run(name, yaml, {}, 1).result, run(name + "-again", yaml, {}, 3).result);
    EXPECT_TRUE(text(name + "/games.txt") == text(name + "-again/games.txt")) << name;
    const auto records = parse_records(text(name + "/games.txt"));
    EXPECT_TRUE(std::ranges::any_of(records, &AnyGame::has_potentials, &Record::game)) << name;
    EXPECT_FALSE(contains(text(name + "/summary.json"), "has not learned"));
  }
}

// Potentials go with any base, and a model forgets a base that its training leaves out.
TEST_F(UltimateRuns, TheShippedModelIsStrongOnEveryBase) {
  for (const char* base : {"basic", "standard", "tournament"}) {
    const std::string yaml = fmt::format(
        "{{kind: match, games: 40, rules: {{base: {}, potentials: {{yinsh: 2}}}}, players: "
        "[{{simulations: 64}}, {{type: classic, depth: 3}}]}}",
        base);
    EXPECT_GT(run(base, yaml).result["score"]["value"], 0.8) << base;
  }
}

TEST_F(UltimateRuns, AModelWithoutPotentialsIsRefusedByName) {
  auto runs = each_contest("$MODEL");
  runs.emplace_back("{kind: selfplay, games: 2, rules: ultimate, model: $MODEL}");
  runs.emplace_back("{kind: balance, games: 2, rules: ultimate, players: [{model: $MODEL}]}");
  for (const std::string& yaml : runs) {
    EXPECT_TRUE(contains(error_of([&] { run(document(yaml).find("kind")->text, yaml); }),
                         "small.safetensors has no inputs for potentials, so it cannot play the "
                         "rules 'ultimate'"));
  }
}

TEST_F(UltimateRuns, TheEnginePlaysAsAnOutsideOne) {
  const std::string yaml = fmt::format(
      "{{kind: match, games: 2, players: [{{type: classic, depth: 1}}, {{type: ugi, simulations: "
      "4, "
      "command: ['{}/gipfel-engine']}}]}}",
      GIPFEL_BIN_DIR);
  for (const char* rules : {"rules=ultimate", "rules={base: standard, potentials: {tamsk: 6}}"}) {
    remove_all(folder / "r");
    const Json result = run("r", yaml, {rules}).result;
    EXPECT_EQ(result["games"], 2) << result;
  }
}

#ifdef GIPFEL_TRAINING
constexpr auto kTraining = R"(
kind: train
rules: [ultimate, standard]
budget: {games: 12}
round_games: 6
selfplay: {simulations: 4}
training: {batch: 64, window: {min_samples: 100}}
matches: {count: 1, games: 2, final_games: 2, rating_games: 2, simulations: 2, max_depth: 1}
)";

TEST_F(UltimateRuns, ABaseModelLearnsPotentialsAndResumes) {
  const std::string yaml = std::string(kTraining) + "start_from: $MODEL\n";
  const Json first = run("r", yaml).result;
  EXPECT_GT(first["steps"], 0);
  const Model model = load_model(folder / "r/model.safetensors");
  EXPECT_EQ(model.shape, kSmallStackLine);
  EXPECT_EQ(model.rules, (std::vector<std::string>{"standard", "ultimate"}));
  EXPECT_EQ(run("r", yaml).result, first);
  const Json more = run("r", yaml, {"budget.games=18"}).result;
  EXPECT_EQ(more["games"], 18);
  EXPECT_GT(more["steps"], first["steps"]);
  EXPECT_EQ(run("r", text("r/config.yaml")).result, more);
  EXPECT_FALSE(contains(output.str(), "set aside"));
}

TEST_F(UltimateRuns, AModelKeepsItsPotentialsThroughARunWithoutThem) {
  save_model(folder / "small.safetensors", lively_model(kSmallStackLine));
  const std::string yaml = std::string(kTraining) + "start_from: $MODEL\n";
  run("r", yaml, {"rules=standard", "budget.games=6"});
  EXPECT_EQ(run("r", yaml, {"rules=standard"}).result["games"], 12);
  EXPECT_EQ(load_model(folder / "r/model.safetensors").shape, kSmallStackLine);
}

TEST_F(UltimateRuns, ANewNetworkLearnsFromTheirShards) {
  run("s", "{kind: selfplay, games: 6, rules: ultimate, selfplay: {simulations: 4}}");
  EXPECT_EQ(shard_version(text("s/shards/0000000.shard")), 2U);
  run("r", fmt::format("{{kind: train, shards: [{}], network: {{width: 32, hidden: 32}}, training: "
                       "{{batch: 32}}, matches: {{count: 0}}}}",
                       in_yaml(folder / "s")));
  const Model model = load_model(folder / "r/model.safetensors");
  EXPECT_EQ(model.shape, kSmallQuickStackLine);
  EXPECT_EQ(model.rules, std::vector<std::string>{"ultimate"});
}

TEST_F(UltimateRuns, ANewNetworkLearnsFromShardsOfWhichOnlyLaterOnesHavePotentials) {
  const std::string selfplay = "{kind: selfplay, games: 2, selfplay: {simulations: 2}}";
  run("a", selfplay);
  run("b", selfplay, {"rules=ultimate"});
  run("r", fmt::format("{{kind: train, shards: [{}, {}], network: {{width: 32, hidden: 32}}, "
                       "matches: {{count: 0}}}}",
                       in_yaml(folder / "a"), in_yaml(folder / "b")));
  EXPECT_EQ(load_model(folder / "r/model.safetensors").rules,
            (std::vector<std::string>{"standard", "ultimate"}));
}

TEST_F(UltimateRuns, ATransformerIsRefused) {
  EXPECT_TRUE(contains(refusal(std::string(kTraining) + "network: {type: transformer}\n"),
                       "only a line network can learn games with potentials"));
}
#endif

}  // namespace
}  // namespace gipfel
