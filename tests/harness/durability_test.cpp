#include <algorithm>

#include "base/random.h"
#include "tests/every_kind.h"
#include "tests/program.h"
#include "training/checkpoint.h"

namespace gipfel {
namespace {

class Durability : public EveryKind {
 protected:
  static std::string saved_file() { return GetParam() == "train" ? kCheckpointFile : "state.json"; }

  pid_t start() {
    return start_gipfel({"run", config_, "--out", folder / "r", "--threads", "2"}, folder / "log");
  }

  // Sends the signal at a random moment after the program has loaded. Returns its exit code.
  int interrupt(int signal) {
    const pid_t process = start();
    while (is_running(process) && size_or_zero(folder / "log") == 0)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    std::this_thread::sleep_for(
        std::chrono::microseconds(random_.below(learns() ? 900'000 : 250'000)));
    kill(process, signal);
    return wait_for(process);
  }

  // Counts the lines that begin with `start` in the part of a log that resuming would cut.
  int64_t unsaved(const std::string& log, const std::string& start) const {
    Path path = folder / "r" / saved_file();
    if (!exists(path)) path = previous_path(path);
    if (!exists(folder / "r" / log)) return 0;
    const std::string saved = exists(path) ? read_file(path, 1 << 28) : "";
    const size_t key = saved.find(log);
    const size_t kept =
        key == std::string::npos ? 0 : std::stoul(saved.substr(saved.find(':', key) + 1, 20));
    const std::string rest = text("r/" + log).substr(kept);
    return std::ranges::count_if(split(rest, '\n'),
                                 [&](std::string_view line) { return line.starts_with(start); });
  }

  void flip_a_bit(const std::string& file) const {
    std::string bytes = text(file);
    bytes[bytes.size() / 2] ^= 1;
    folder.write(file, bytes);
  }

 private:
  Path config_ = config_file();
  Random random_{1};
};

// scripts/kills asks for many more.
TEST_P(Durability, ResumesAfterKills) {
  const char* const wanted = std::getenv("GIPFEL_KILLS");
  for (int64_t left = wanted != nullptr ? parse_integer(wanted) : 3; left > 0;) {
    const int code = interrupt(SIGKILL);
    ASSERT_LE(code, 0) << text("log");
    if (code == 0) {
      expect_whole("r");
      remove_all(folder / "r");
      continue;
    }
    --left;
    // At most one interval is lost: a round with its rating and its match, or a step of two pairs.
    EXPECT_LE(unsaved("metrics.jsonl", "{"), GetParam() == "train" ? 3 : 2);
    EXPECT_LE(unsaved("games.txt", "gipfel-record"), 4);
  }
  const int code = interrupt(SIGINT);
  ASSERT_TRUE(code == 0 || code == 130) << text("log");
  ASSERT_EQ(wait_for(start()), 0) << text("log");
  expect_whole("r");
}

TEST_P(Durability, AFullDiskStopsItAndLeavesTheLastGoodState) {
  run_until(saved_file(), "r", yaml());
  remove(folder / "r/report.html");  // Without it, even a finished run saves again.
  const std::string saved = text("r/" + saved_file());
  create_symlink("/dev/full", folder / "r" / (saved_file() + ".partial"));
  EXPECT_TRUE(contains(error_of([&] { run("r", yaml()); }), "cannot write: No space left"));
  EXPECT_TRUE(text("r/" + saved_file()) == saved);
  run("r", yaml());
  expect_whole("r");
}

TEST_P(Durability, ADamagedCheckpointFallsBackToTheOneBefore) {
  run("r", yaml());
  flip_a_bit("r/" + saved_file());
  run("r", yaml());
  EXPECT_TRUE(contains(output.str(), "resumes from the one before"));
  EXPECT_TRUE(exists(folder / "r" / (saved_file() + ".damaged")));
  expect_whole("r");

  folder.write("r/" + saved_file(), "cut");
  flip_a_bit("r/" + saved_file() + ".previous");
  EXPECT_TRUE(
      contains(error_of([&] { run("r", yaml()); }), "the previous save cannot be read either"));
  EXPECT_EQ(text("r/" + saved_file()), "cut");
}

TEST_P(Durability, ItsFolderIsItsOwnAndItsSeedStays) {
  folder.write("mine/config.yaml", "precious");
  EXPECT_TRUE(contains(error_of([&] { run("mine", yaml()); }), "not a Gipfel run folder"));
  EXPECT_EQ(text("mine/config.yaml"), "precious");
  run_until(saved_file(), "r", yaml());
  EXPECT_TRUE(contains(error_of([&] { run("r", yaml(), {"seed=2"}); }), "seed = 1"));
  const RunFolder held(folder / "r");
  EXPECT_TRUE(contains(error_of([&] { run("r", yaml()); }), "another process"));
}

TEST_P(Durability, AFinishedRunIsNotOverwrittenEvenWithNothingToResumeFrom) {
  run("r", yaml());
  const auto finished = contents("r");
  output.str("");
  run("r", yaml());
  EXPECT_TRUE(contains(output.str(), "Nothing to do"));
  EXPECT_FALSE(contains(output.str(), "Resuming"));
  EXPECT_TRUE(contents("r") == finished);
  remove(folder / "r/report.html");
  run("r", yaml());
  EXPECT_TRUE(exists(folder / "r/report.html"));

  remove(folder / "r" / saved_file());
  remove(folder / "r" / (saved_file() + ".previous"));
  const auto before = contents("r");
  EXPECT_TRUE(contains(error_of([&] { run("r", yaml()); }), "would overwrite its results"));
  EXPECT_TRUE(contents("r") == before);
}

TEST_P(Durability, ACutLogNeverBlocksIt) {
  run_until("metrics.jsonl", "r", yaml());
  resize_file(folder / "r/metrics.jsonl", size_or_zero(folder / "r/metrics.jsonl") - 20);
  run("r", yaml());
  EXPECT_EQ(summary("r")["status"], "finished");
  EXPECT_FALSE(contains(text("r/report.html"), "damaged lines"));
}

INSTANTIATE_TEST_SUITE_P(Kinds, Durability, every_kind(), kind_name);

TEST_F(Runs, SelfplayPlaysADamagedShardAgainAndStopsAtItsDiskBudget) {
  const std::string yaml =
      "{kind: selfplay, model: $MODEL, games: 8, shard_games: 5, selfplay: {simulations: 2}}";
  run("whole", yaml);
  run("r", yaml, {"games=7"});
  folder.write("r/shards/0000001.shard", "GIPFSHRD");
  run("r", yaml);
  EXPECT_TRUE(contains(output.str(), "set aside as 0000001.shard.damaged"));
  EXPECT_TRUE(text("r/shards/0000001.shard") == text("whole/shards/0000001.shard"));
  EXPECT_TRUE(contains(error_of([&] { run("r", yaml, {"games=1000", "disk_gigabytes=1e-4"}); }),
                       "would not fit disk_gigabytes"));
  EXPECT_FALSE(exists(folder / "r/shards/0000030.shard"));
}

}  // namespace
}  // namespace gipfel
