#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>

#include "experiments/bench/signature.h"
#include "experiments/settings_reference.h"
#include "tests/experiments/runs.h"

// What ships beside the code, and the program as a whole.
namespace gipfel {
namespace {

using Project = Runs;

pid_t start_gipfel(std::vector<std::string> arguments, const Path& log) {
  arguments.insert(arguments.begin(), GIPFEL_BIN_DIR "/gipfel");
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 1, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&actions, 1, 2);
  pid_t process = 0;
  const int problem = posix_spawn(&process, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (problem != 0) throw Error(arguments[0], ": cannot start");
  return process;
}

// The exit code; -1 if a signal ended it.
int wait_for(pid_t process) {
  int status = 0;
  waitpid(process, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

bool is_running(pid_t process) {
  siginfo_t info{};
  return waitid(P_PID, process, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == 0;
}

TEST_F(Project, TheSearchsSignatureIsUnchanged) {
  EXPECT_EQ(search_signature(), 862536257U)
      << "If the search is meant to play differently, change this number.";
}

TEST_F(Project, TheSettingsPageIsUpToDate) {
  EXPECT_TRUE(read_text_file(source_path("docs/settings.md"), 1 << 20) == settings_reference())
      << "Run: scripts/gipfel settings > docs/settings.md";
}

TEST_F(Project, EveryKindNeedsOnlyItsNameAndHasAnExample) {
  for (const Kind& kind : all_kinds()) {
    EXPECT_GT(Launch(document("kind: " + kind.name)).plan().seconds, 0) << kind.name;
    EXPECT_TRUE(exists(
        source_path("configs/" + (kind.name == "train" ? "quickstart" : kind.name) + ".yaml")));
  }
}

TEST_F(Project, EveryConfigIsValid) {
  run("games", "{kind: selfplay, games: 1}");
  for (const Path& path : files_in(source_path("configs"), ".yaml")) {
    Value config = load_yaml_file(path);
    if (config.find("shards") != nullptr)
      config.set("shards", Value::scalar((folder / "games").string()));
    if (config.find("device") != nullptr) config.set("device", Value::scalar("cpu"));
    EXPECT_EQ(error_of([&] { const Launch launch(config); }), "(no error)") << path;
  }
}

TEST_F(Project, TheBenchmarkReportsEveryRatio) {
  ASSERT_EQ(wait_for(start_gipfel({"bench", "--model", folder / "small.safetensors", "--seconds",
                                   "0.01", "--repeats", "1"},
                                  folder / "log")),
            0)
      << text("log");
  for (const char* line : {"same top turn", "int8 against LibTorch", "outside the network",
                           "against stock AdamW", "against two processes"}) {
    EXPECT_TRUE(contains(text("log"), line));
  }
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

TEST_F(Project, TrainingGoesOnAfterKillsAndAnInterrupt) {
  const Path config = folder.write(
      "a.yaml", R"({kind: train, budget: {games: 1500}, network: {width: 32, hidden: 32},
      round_games: 20, checkpoint_every: 0, selfplay: {simulations: 8}, matches: {count: 0},
      training: {batch: 64, reuse: 1, window: {min_samples: 100}}})");
  const std::vector<std::string> command{"run", config, "--out", folder / "r", "--threads", "2"};
  const auto signal_at = [&](int signal, const std::string& file) {
    const pid_t process = start_gipfel(command, folder / "log");
    while (is_running(process) && !exists(folder / "r" / file)) std::this_thread::yield();
    kill(process, signal);
    return wait_for(process);
  };
  for (const char* file :
       {"", "config.yaml", "checkpoint.safetensors", "games/0000003.txt", "shards/0000006.shard"}) {
    ASSERT_EQ(signal_at(SIGKILL, file), -1) << text("log");
  }
  ASSERT_EQ(signal_at(SIGINT, "shards/0000012.shard"), 130) << text("log");
  EXPECT_EQ(parse_json(text("r/summary.json"), "summary")["status"], "stopped");
  ASSERT_EQ(wait_for(start_gipfel(command, folder / "log")), 0) << text("log");

  int64_t games = 0;
  const std::string metrics = text("r/metrics.jsonl");
  for (const auto line : split(trim(metrics), '\n')) {
    const auto now = parse_json(line, "metrics")["games"].get<int64_t>();
    ASSERT_TRUE(now > games && now <= games + 20) << "a round is missing or doubled at " << now;
    games = now;
  }
  EXPECT_EQ(games, 1500);
}

}  // namespace
}  // namespace gipfel
