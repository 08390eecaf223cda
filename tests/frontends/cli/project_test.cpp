#include "arena/signature.h"
#include "experiments/settings_reference.h"
#include "tests/program.h"
#include "tests/runs.h"

// These tests check what ships beside the code, and the program as a whole.
namespace gipfel {
namespace {

class Project : public Runs {
 protected:
  void expect_bench_to_print(std::vector<std::string> arguments,
                             std::initializer_list<const char*> lines) const {
    arguments.insert(arguments.begin(), {"bench", "--model", folder / "small.safetensors",
                                         "--seconds", "0.01", "--repeats", "1"});
    ASSERT_EQ(wait_for(start_gipfel(arguments, folder / "log")), 0) << text("log");
    for (const char* line : lines) EXPECT_TRUE(contains(text("log"), line));
  }
};

TEST_F(Project, TheSearchsSignatureIsUnchanged) {
  EXPECT_EQ(signature_without_quick_network(), 73622535U) << "Stored models must play as they did.";
  EXPECT_EQ(search_signature(), 208642183U)
      << "If the search is meant to play differently, change this number.";
}

TEST_F(Project, TheSettingsPageIsUpToDate) {
  EXPECT_TRUE(read_text_file(source_path("docs/settings.md"), 1 << 20) == settings_reference())
      << "Run: scripts/gipfel settings > docs/settings.md";
}

TEST_F(Project, EveryKindNeedsOnlyItsNameAndHasAnExample) {
  for (const Kind& kind : runnable_kinds()) {
    EXPECT_GT(make_launch(document("kind: " + kind.name)).plan().seconds, 0) << kind.name;
    EXPECT_TRUE(exists(
        source_path("configs/" + (kind.name == "train" ? "quickstart" : kind.name) + ".yaml")));
  }
}

TEST_F(Project, EveryConfigIsValid) {
  run("games", "{kind: selfplay, games: 1}");
  // Some name engines that other commands make.
  const char* engine = GIPFEL_BIN_DIR "/gipfel-engine";
  const std::tuple<const char*, const char*, const char*> stand_ins[] = {
      {"threads.yaml", "players.0.command", engine},
      {"threads.yaml", "players.1.command", engine},
      {"release.yaml", "players.1.command", engine}};
  for (const auto& file : std::filesystem::recursive_directory_iterator(source_path("configs"))) {
    const Path& path = file.path();
    if (path.extension() != ".yaml") continue;
    Value config = load_yaml_file(path);
    config.erase("start_from");
    if (config.find("game_models") != nullptr) config.erase("model");
    config.erase("game_models");
    if (config.find("shards") != nullptr)
      config.set("shards", Value::scalar((folder / "games").string()));
    for (const auto& [name, key, stand_in] : stand_ins)
      if (path.filename() == name) assign(config, key, Value::scalar(stand_in));
    EXPECT_EQ(error_of([&] { const Launch launch = make_launch(config); }), "(no error)") << path;
  }
}

TEST_F(Project, TheBenchmarkReportsEveryRatio) {
  expect_bench_to_print({}, {"same top turn", "int8 against LibTorch", "outside the network",
                             "against stock AdamW", "against two processes"});
}

TEST_F(Project, TheScalingBenchmarkReportsEachWork) {
  expect_bench_to_print({"--scaling"}, {"Self-play      1 thread", "Training       1 thread",
                                        "One search     1 thread"});
}

TEST_F(Project, TheDeviceBenchmarkReportsTheServerAndBothNetworks) {
  expect_bench_to_print({"--devices"},
                        {"device busy", "line, on the CPU", "transformer, on the CPU"});
}

TEST_F(Project, ARunForAGpuCanBePlannedButNotStartedWithoutOne) {
  if (gpu_count() > 0) GTEST_SKIP() << "there is a CUDA GPU";
  for (const auto& [yaml, plan] :
       {std::pair{"kind: train\ndevice: CUDA\nbudget: {games: 9}",
                  "GPU to learn and the CPU to play"},
        {"kind: train\ndevice: cuda\nnetwork: {type: transformer}", "with the GPU."},
        {"kind: selfplay\ndevice: cuda\nmodel: default", "Roughly"},
        {"kind: match\nplayers: [random, {model: default, simulations: 2, device: cuda}]",
         "Roughly"}}) {
    const Path file = folder.write("gpu.yaml", yaml);
    for (const bool is_dry : {true, false}) {
      std::vector<std::string> arguments{"run", file, "--out", folder / "run"};
      if (is_dry) arguments.emplace_back("--dry-run");
      std::filesystem::remove(folder / "log");
      EXPECT_EQ(wait_for(start_gipfel(arguments, folder / "log")) == 0, is_dry) << text("log");
      EXPECT_EQ(contains(text("log"), plan), is_dry) << text("log");
      EXPECT_TRUE(contains(text("log"), "gpu.yaml:2: ")) << text("log");
      EXPECT_TRUE(contains(text("log"), "no CUDA GPU"));
      EXPECT_FALSE(exists(folder / "run"));
    }
  }
}

TEST_F(Project, InspectDescribesAnExportedModelAShardAndARun) {
  const auto answer = [&](const std::vector<std::string>& arguments) {
    EXPECT_EQ(wait_for(start_gipfel(arguments, folder / "log")), 0) << text("log");
    return text("log");
  };
  answer({"export", folder / "small.safetensors", "--format", "quantised", "--out", folder / "q"});
  EXPECT_TRUE(contains(answer({"inspect", folder / "q"}), "width=32 hidden=32"));
  run("games", "{kind: selfplay, games: 3, selfplay: {simulations: 2}}");
  EXPECT_EQ(
      parse_json(answer({"inspect", folder / "games/shards/0000000.shard", "--json"}), "")["games"],
      3);
  EXPECT_TRUE(contains(answer({"inspect", folder / "games"}), "3 games of self-play"));
  EXPECT_EQ(wait_for(start_gipfel({"inspect", folder / "test.yaml"}, folder / "log")), 1);
}

TEST_F(Project, ADryRunAndABadFileWriteNothing) {
  const Path config = folder.write("a.yaml", "kind: match\n");
  EXPECT_EQ(
      wait_for(start_gipfel({"run", config, "--out", folder / "r", "--dry-run"}, folder / "log")),
      0);
  EXPECT_TRUE(
      contains(text("log"), "200 games of classic depth 3 against classic depth 2.\nRoughly "));
  EXPECT_EQ(wait_for(start_gipfel({"run", "--set", "gmes=2", config, "--out", folder / "r"},
                                  folder / "log")),
            1);
  EXPECT_EQ(text("log"),
            "gipfel: --set 'gmes=2': gmes: unknown key; the nearest valid key is 'games'\n");
  EXPECT_FALSE(exists(folder / "r"));
}

}  // namespace
}  // namespace gipfel
