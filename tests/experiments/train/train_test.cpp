#include "models/line/eigen_evaluator.h"
#include "models/line/shape.h"
#include "selfplay/shard.h"
#include "tests/runs.h"
#include "training/checkpoint.h"
#include "training/cpu_accounts.h"

namespace gipfel {
namespace {

using Train = Runs;

constexpr auto kTiny = R"(
kind: train
rules: [basic, {rules: standard, weight: 2}, {base: tournament, weight: 1}]
budget: {games: 60}
network: {width: 32, hidden: 32}
round_games: 20
selfplay: {simulations: 8}
training: {batch: 64, reuse: 2, held_out_share: 0.1, window: {min_samples: 100}}
matches: {count: 3, games: 2, final_games: 4, simulations: 8, max_depth: 2}
)";

std::set<uint64_t> game_indices(const Path& run) {
  std::set<uint64_t> indices;
  for (const Path& shard : find_shards(run)) {
    for (const PlayedGame& played : read_shard(shard)) indices.insert(played.index);
  }
  return indices;
}

TEST_F(Train, LearnsToBeatClassicFromNothing) {
  const Outcome found =
      run("r", kTiny,
          {"budget.games=1200", "rules=basic", "round_games=50", "selfplay.simulations=24",
           "matches={count: 1, rating_share: 0.5, rating_games: 10}",
           "matches={final_games: 40, simulations: 64, max_depth: 1}"});
  EXPECT_GT(found.result["strength"]["score"]["low"], 0.5) << found.answer;
  EXPECT_TRUE(contains(found.answer, "is stronger than its start"));
  EXPECT_TRUE(contains(found.advice, "play --model"));
}

TEST_F(Train, FillsItsFolderAndKeepsTheReuseRatio) {
  const Json result = run("r", kTiny, {"training.held_out_share=0"}).result;
  EXPECT_EQ(result["games"], 60);
  EXPECT_EQ(result["steps"], result["samples"].get<int>() * 2 / 64);
  EXPECT_EQ(load_model(folder / "r/model.safetensors").rules,
            (std::vector<std::string>{"basic", "standard", "tournament"}));
  for (const char* file : {"config.yaml", "version.json", "metrics.jsonl", "report.html",
                           "games/0000002.txt", "tensorboard"}) {
    EXPECT_TRUE(exists(folder / "r" / file)) << file;
  }
  EXPECT_EQ(yaml_text(make_launch(load_yaml_file(folder / "r/config.yaml")).resolved()),
            text("r/config.yaml"));
  const Json ladder =
      run("l", fmt::format(
                   "{{kind: ladder, games: 2, checkpoints: {{simulations: 4, most: 2, run: {}}}}}",
                   in_yaml(folder / "r")))
          .result;
  EXPECT_EQ(ladder["ratings"].size(), 3U);
}

TEST_F(Train, AFinishedRunStaysAsItIsUntilItsBudgetIsRaised) {
  const Json first = run("r", kTiny).result;
  EXPECT_TRUE(first["losses"].contains("held_out"));
  const auto before = contents("r");
  run("r", kTiny);
  EXPECT_TRUE(contains(output.str(), "has reached its limit (budget.games: 60)."));
  for (const char* change : {"budget.games=50", "budget.time=1h", "training.reuse=3"})
    run("r", kTiny, {change});
  EXPECT_TRUE(contents("r") == before);
  folder.write("r/model.safetensors", "cut");
  EXPECT_EQ(run("r", kTiny).result, first);
  EXPECT_TRUE(text("r/model.safetensors") == before.at(folder / "r/model.safetensors"));
  const Json more = run("r", kTiny, {"budget.games=80", "training.reuse=20"}).result;
  EXPECT_EQ(more["games"], 80);
  EXPECT_GT(more["steps"], 2 * first["steps"].get<int>());
  EXPECT_TRUE(contains(text("r/changes.txt"), "training.reuse changes from 2 to 20"));
  EXPECT_TRUE(
      contains(error_of([&] { run("r", kTiny, {"network.width=64"}); }), "network.width = 32"));
}

TEST_F(Train, BudgetsOfTimeAndPositionsEndIt) {
  EXPECT_EQ(run("positions", kTiny, {"budget={games: 0, positions: 10}"}).result["games"], 20);
  EXPECT_GE(run("time", kTiny, {"budget={games: 0, time: 500ms}"}).timing["seconds"], 0.4);
  run("time", kTiny, {"budget={games: 0, time: 500ms}"});
  EXPECT_TRUE(contains(output.str(), "(budget.time: 500ms)"));
}

TEST_F(Train, ShardsPastTheCheckpointAreLearnedNotPlayedAgain) {
  run("r", kTiny);
  const std::string shard = text("r/shards/0000001.shard");
  // As if it had been killed before its second save.
  stop = true;
  run("early", kTiny);
  stop = false;
  rename(folder / "early" / kCheckpointFile, folder / "r" / kCheckpointFile);
  folder.write("r/shards/0000002.shard", shard.substr(0, 99));
  EXPECT_EQ(run("r", kTiny, {"selfplay.simulations=9"}).result["games"], 60);
  EXPECT_TRUE(text("r/shards/0000001.shard") == shard);
  EXPECT_TRUE(contains(output.str(), "set aside as 0000002.shard.damaged"));
  EXPECT_EQ(game_indices(folder / "r").size(), 60U);
}

TEST_F(Train, ShardsBeyondAMissingOneAreLearnedToo) {
  run("r", kTiny);
  const std::string last = text("r/shards/0000002.shard");
  stop = true;
  run("early", kTiny);
  stop = false;
  rename(folder / "early" / kCheckpointFile, folder / "r" / kCheckpointFile);
  remove(folder / "r/shards/0000001.shard");
  EXPECT_EQ(run("r", kTiny).result["games"], 60);
  EXPECT_TRUE(text("r/shards/0000002.shard") == last);
  EXPECT_EQ(game_indices(folder / "r").size(), 60U);
}

TEST_F(Train, OnManyThreadsItKeepsItsCountsAndSaysWhereTheTimeWent) {
  const Outcome found =
      run("r", kTiny, {"budget.games=200", "training.held_out_share=0", "training.batch=256"}, 8);
  EXPECT_EQ(game_indices(folder / "r").size(), 200U);
  EXPECT_EQ(found.result["steps"], found.result["samples"].get<int>() * 2 / 256);
  for (const auto& share : found.timing["thread_use"]["cpu_shares"].items())
    EXPECT_GT(share.value(), 0) << share.key();
  EXPECT_TRUE(contains(found.advice, "Processor time: self-play"));
}

// Games that have waited for the learner arrive at once, which must not count as speed.
TEST_F(Train, TheLoggedSpeedIsThatOfTheWholeRun) {
  const double simulations = run("r", kTiny, {"matches.count=0"}).result["simulations"];
  const Json last = events("r", "round").back();
  EXPECT_NEAR(last["simulations_per_second"].get<double>() * last["seconds"].get<double>(),
              simulations, 1);
}

// How long the actors wait in a real run is up to the scheduler, so the rule is tested alone.
TEST(TrainPace, TheLearnerSetsItIfActorsWaitOrThereAreNone) {
  EXPECT_EQ(limiting_part(0.09, true), "selfplay");
  EXPECT_EQ(limiting_part(0.1, true), "learner");
  EXPECT_EQ(limiting_part(0, false), "learner");
  const CpuAccounts accounts;
  EXPECT_EQ(accounts.use(0, true).limited_by, "selfplay");
  EXPECT_EQ(accounts.use(1e9, true).limited_by, "learner");
}

TEST_F(Train, TheBatchGrowsAsFarAsTheBudgetLeavesStepsEnough) {
  const auto batch = [&](int threads, const std::string& more) {
    std::string size;
    with_threads(threads, [&] {
      Value settings = make_launch(document("{kind: train, " + more + "}")).resolved();
      size = settings.entry("training").entry("batch").text;
    });
    return size;
  };
  EXPECT_EQ(batch(2, "budget: {time: 5m}"), "2048");
  EXPECT_EQ(batch(2, "budget: {time: 9h}"), "4096");
  EXPECT_EQ(batch(96, "budget: {time: 9h}"), "8192");
  EXPECT_EQ(batch(16, "budget: {games: 9000}"), "512");
  EXPECT_EQ(batch(16, "training: {batch: 64}"), "64");
}

TEST_F(Train, StepsThatAStopLeftOverAreTakenAndShardsMustStayAsTheyWere) {
  run("games", "{kind: selfplay, rules: basic, games: 10, selfplay: {simulations: 4}}");
  const std::string yaml = fmt::format(
      "{{kind: train, network: {{width: 32, hidden: 32}}, matches: {{count: 0}}, shards: {}, "
      "training: {{batch: 8, reuse: 10, held_out_share: 0, window: {{min_samples: 8}}}}}}",
      in_yaml(folder / "games"));
  run_until("report.html", "r", yaml);
  const Outcome found = run("r", yaml);
  EXPECT_EQ(found.result["steps"], found.result["samples"].get<int>() * 10 / 8);
  EXPECT_TRUE(contains(found.advice, "--rules basic"));
  EXPECT_EQ(found.timing["thread_use"]["limited_by"], "learner");
  run("games", "{kind: selfplay, rules: basic, games: 11, selfplay: {simulations: 4}}");
  EXPECT_TRUE(contains(error_of([&] { run("r", yaml); }), "have changed"));
}

TEST_F(Train, ADamagedOutsideShardIsLeftOut) {
  run("games", "{kind: selfplay, games: 9, shard_games: 3, selfplay: {simulations: 2}}");
  folder.write("games/shards/0000000.shard", "cut");
  EXPECT_EQ(run("r", kTiny, {fmt::format("shards={}", in_yaml(folder / "games")), "budget={}"})
                .result["games"],
            6);
  EXPECT_TRUE(contains(text("r/summary.json"), "It is left out"));
  EXPECT_EQ(text("games/shards/0000000.shard"), "cut");
}

TEST_F(Train, KeepsWithinItsDiskBudgetByDeletingTheOldestShards) {
  const std::string yaml =
      "{kind: train, network: {type: transformer, channels: 8, layers: 1, heads: 1}, budget: "
      "{games: 200}, round_games: 20, "
      "selfplay: {simulations: 2}, training: {reuse: 0.01}, matches: {count: 0}, disk_gigabytes: "
      "6e-4}";
  run("r", yaml);
  uint64_t bytes = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(folder / "r"))
    bytes += size_or_zero(file);
  EXPECT_LT(bytes, 600'000U);
  EXPECT_FALSE(exists(folder / "r/shards/0000000.shard") || exists(folder / "r/games/0000000.txt"));
  EXPECT_TRUE(exists(folder / "r/shards/0000009.shard"));
  EXPECT_EQ(run("r", yaml, {"budget.games=220"}).result["games"], 220);
  EXPECT_TRUE(contains(error_of([&] { run("small", kTiny, {"disk_gigabytes=0.01"}); }),
                       "checkpoints and snapshots alone"));
}

TEST(TrainWindow, OneThatCannotFitIsRefused) {
  const WindowSettings window{.max_samples = 40'000'000};
  EXPECT_TRUE(contains(error_of([&] { window.check_fits(8000); }), "30M would fit"));
  EXPECT_EQ(error_of([&] { window.check_fits(16'000); }), "(no error)");
}

TEST_F(Train, PausesAtAShareOfItsBudget) {
  EXPECT_EQ(run("r", kTiny, {"budget.pause_at=0.5"}).result["games"], 30);
  EXPECT_EQ(run("r", kTiny).result["games"], 60);
}

TEST_F(Train, StartsFromAModel) {
  const std::string start = fmt::format("start_from={}", in_yaml(folder / "small.safetensors"));
  const Outcome found = run(
      "r", kTiny, {start, "network={}", "training.window.min_samples=1e5", "budget.pause_at=0.1"});
  // The logits and the temperature are scaled alike, so the priors are as they were.
  LeafOf<Gipf> before;
  before.turns.generate({}, Game().position());
  LeafOf<Gipf> after = before;
  make_eigen_evaluator(lively_model(kSmallLine))->evaluate_one(before);
  make_eigen_evaluator(load_model(folder / "r/model.safetensors"))->evaluate_one(after);
  EXPECT_EQ(after.value, before.value);
  EXPECT_LT(after.temperature, before.temperature);
  for (size_t i = 0; i < before.logits.size(); ++i)
    EXPECT_NEAR(after.logits[i] / after.temperature, before.logits[i] / before.temperature, 1e-4);
  EXPECT_TRUE(contains(found.answer, "training.window.min_samples"));
  run("grown", kTiny, {start, "network.width=64", "budget.games=2"});
  EXPECT_EQ(load_model(folder / "grown/model.safetensors").shape,
            parse_shape("width=64 hidden=32"));
  EXPECT_TRUE(contains(error_of([&] {
                         run("other", kTiny,
                             {fmt::format("start_from={}", in_yaml(folder / "grown"))});
                       }),
                       "can only grow"));
}

TEST_F(Train, ARunHasAQuickNetworkUnlessItsStartLacksOne) {
  const auto quick_width = [&](const std::vector<std::string>& assignments) {
    Value settings = make_launch(document(kTiny, assignments)).resolved();
    return settings.entry("network").entry("quick_width").text;
  };
  const std::string start = fmt::format("start_from={}", in_yaml(folder / "small.safetensors"));
  EXPECT_EQ(quick_width({}), "32");
  EXPECT_EQ(quick_width({start, "network.width=64"}), "0");
  const std::string refused = error_of([&] { quick_width({start, "network.quick_width=32"}); });
  for (const char* part : {"start_from", "quick_width", "shards"})
    EXPECT_TRUE(contains(refused, part));

  save_model(folder / "small.safetensors",
             random_model(parse_shape("hidden=32 quick_width=64"), 1));
  EXPECT_EQ(quick_width({start, "network.width=64"}), "64");
}

TEST_F(Train, ARunThatContinuesAnotherStartsFromItsGamesAndItsOptimiser) {
  run("first", kTiny, {"matches.count=0"});
  const std::vector<std::string> next{fmt::format("start_from={}", in_yaml(folder / "first")),
                                      "matches.count=0", "training.window.min_samples=2000",
                                      "training.held_out_share=0"};
  stop = true;
  run("unstarted", kTiny, next);
  stop = false;
  EXPECT_TRUE(load_checkpoint(folder / "unstarted" / kCheckpointFile).optimiser.squares ==
              load_checkpoint(folder / "first" / kCheckpointFile).optimiser.squares);
  const Json result = run("next", kTiny, next).result;
  EXPECT_GT(result["steps"].get<int>() * 64, 2 * result["samples"].get<int>() + 1500);
}

TEST_F(Train, ItsAnswerNamesOverfitting) {
  // Without noise λ is never cut, so the targets are outcomes, which can only be memorised.
  const std::string yaml =
      "{kind: train, rules: basic, budget: {games: 260}, network: {width: 32, hidden: 32}, "
      "selfplay: {simulations: 2, gumbel: {noise: 0}}, training: {batch: 256, td_lambda: 1}, "
      "matches: {count: 0}}";
  const Outcome healthy = run("healthy", yaml);
  // So short a run ends before its dead units are revived, so it may have that problem.
  EXPECT_FALSE(contains(healthy.answer, "overfitting")) << healthy.answer;
  const Outcome found = run("r", yaml, {"training.reuse=20"});
  EXPECT_TRUE(contains(found.answer, "It is overfitting")) << found.result["losses"];
  for (const char* title : {"Value error", "Policy regret", "Live units", "Divergence"})
    EXPECT_TRUE(contains(text("r/report.html"), title)) << title;
}

TEST_F(Train, ALineModelLearnsFromATransformersShards) {
  const Json teacher =
      run("t", kTiny,
          {"network={type: transformer, channels: 8, layers: 1, heads: 2}", "budget.games=12",
           "round_games=6", "selfplay.simulations=2", "matches.count=0"})
          .result;
  EXPECT_GT(teacher["steps"], 0);
  const std::string shards = fmt::format("shards={}", in_yaml(folder / "t"));
  const Json pupil = run("p", kTiny, {shards, "budget={}"}).result;
  EXPECT_EQ(pupil["samples"], teacher["samples"]);
  EXPECT_GT(pupil["steps"], 0);
  EXPECT_FALSE(exists(folder / "p/shards"));
  EXPECT_EQ(
      run("p", kTiny, {shards, "budget.games=30", "selfplay_after_shards=true"}).result["games"],
      30);
}

TEST_F(Train, DivergedWeightsAreNeverPublished) {
  Model huge = lively_model(parse_shape("width=32 hidden=32"));
  for (float& weight : huge.tensors["heads.bias"].values) weight = 9999.9F;
  huge.policy_temperature = 1;
  save_model(folder / "huge.safetensors", huge);
  EXPECT_TRUE(contains(error_of([&] {
                         run("r", kTiny,
                             {fmt::format("start_from={}", in_yaml(folder / "huge.safetensors")),
                              "training.learning_rate=1", "training.weight_decay=0"});
                       }),
                       "diverged"));
  EXPECT_TRUE(load_model(folder / "r/model.safetensors").tensors == huge.tensors);
  EXPECT_TRUE(contains(text("r/summary.json"), "\"failed\""));
  EXPECT_EQ(load_checkpoint(folder / "r/checkpoint.safetensors").optimiser.steps, 0);
}

}  // namespace
}  // namespace gipfel
