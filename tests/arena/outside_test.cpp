#include <poll.h>
#include <sys/stat.h>

#include "core/records/record.h"
#include "selfplay/shard.h"
#include "tests/program.h"
#include "tests/runs.h"

// Runs with outside engines.
namespace gipfel {
namespace {

class OutsideRuns : public Runs {
 protected:
  // A player whose script has our engine as `engine`, and a file of its own as $1.
  std::string player(const std::string& script, const std::string& limit = "depth: 1") const {
    const Path path =
        folder.write("engine.sh", fmt::format("engine() {{ {} --model {}; }}\n{}\n",
                                              shell_word(GIPFEL_BIN_DIR "/gipfel-engine"),
                                              in_yaml(folder / "small.safetensors"), script));
    return fmt::format("{{type: ugi, name: other, {}, command: [sh, {}, {}]}}", limit,
                       in_yaml(path), in_yaml(folder / "own"));
  }

  static std::vector<std::string> each_kind(const std::string& player) {
    return {
        fmt::format("{{kind: match, games: 2, max_turns: 21, players: [{}, random]}}", player),
        fmt::format(
            "{{kind: ladder, games: 2, max_turns: 21, players: [{}, {{type: classic, depth: 1}}]}}",
            player),
        fmt::format("{{kind: balance, games: 2, max_turns: 21, players: [random], black: {}}}",
                    player)};
  }
};

TEST_F(OutsideRuns, AVariantThatTheEngineCannotBeToldIsRefused) {
  for (const char* script : {"engine | sed -u '/^option name Rules/d'",
                             "engine | sed -u 's/^option name Rules.*/option name Rules type combo "
                             "default standard var standard/'"}) {
    for (const std::string& yaml : each_kind(player(script))) {
      remove_all(folder / "r");
      EXPECT_TRUE(contains(error_of([&] { run("r", yaml, {"rules={row_length: 3}"}); }),
                           "other cannot be told the rules 'standard row_length=3'"));
      run("r", yaml, {"rules=basic"});
      EXPECT_TRUE(contains(text("r/summary.json"), "It gets only the positions"));
      EXPECT_FALSE(contains(text("r/summary.json"), "illegal"));
    }
  }
}

TEST_F(OutsideRuns, UnderThePieRuleAnEngineWithNoScoreStaysAndEveryFileCreditsTheRightPlayer) {
  const std::string classic = "{type: classic, depth: 2, name: classic}";
  // So many pieces on the board give White the game, and `classic` sees that.
  const Outcome outcome =
      run("r", fmt::format("{{kind: match, games: 4, opening_turns: 0, players: [{}, {}], rules: "
                           "{{pie: true, reserve: {{black: 3}}, layout: {{white: [Ge5, Gd4, Gf5], "
                           "black: [Ge8]}}}}}}",
                           classic, player("tee -a \"$1\" | engine | sed -u '/^info/d'")));
  EXPECT_TRUE(contains(text("own"), "setoption name Rules"));
  EXPECT_FALSE(contains(text("own"), "pie"));
  EXPECT_EQ(outcome.result.at("wins"), 4);
  const auto records = parse_records(text("r/games.txt"));
  ASSERT_EQ(records.size(), 4U);
  for (size_t game = 0; game < 4; ++game) {
    EXPECT_EQ(records[game].swapped, game % 2 == 1);
    EXPECT_EQ(records[game].players[Colour::kWhite], "classic");
  }
  EXPECT_FALSE(contains(text("r/games.csv"), ",other,classic,"));
}

TEST_F(OutsideRuns, InAPieStudyAnEngineChoosesItsSideByItsScore) {
  const auto study = [&](const std::string& script) {
    remove_all(folder / "r");
    return run("r",
               fmt::format("{{kind: balance, games: 2, max_turns: 21, skill: {{doublings: 0}}, "
                           "players: [{}], rules: {{pie: true}}}}",
                           player(script, "simulations: 2")))
        .result["rows"][0];
  };
  // After the first turn the score is for Black, whose side the second player leaves if it is bad.
  EXPECT_EQ(study("engine | sed -u 's/score cp [-0-9]*/score cp -40/'")["swap_share"], 1);
  EXPECT_EQ(study("engine | sed -u 's/score cp [-0-9]*/score mate 9/'")["swap_share"], 0);
  EXPECT_TRUE(contains(error_of([&] { study("engine | sed -u '/^info/d'"); }),
                       "other gives no `info score` with its turns"));
  EXPECT_FALSE(exists(folder / "r/state.json"));
}

#ifdef GIPFEL_TRAINING
TEST_F(Runs, SelfplayAndTrainingLeaveOutThePieRuleAndSaySo) {
  run("s",
      "{kind: selfplay, model: $MODEL, games: 2, rules: {pie: true}, selfplay: {simulations: 2, "
      "max_turns: 10}}");
  const std::string train =
      "{kind: train, start_from: $MODEL, budget: {games: 4}, rules: {pie: true}, matches: {count: "
      "0}, "
      "selfplay: {simulations: 2, max_turns: 10}}";
  run("t", train);
  run("t", train, {"budget.games=8"});
  for (const std::string name : {"s", "t"}) {
    EXPECT_TRUE(contains(text(name + "/summary.json"), "without the pie rule"));
    EXPECT_FALSE(read_shard(find_shards(folder / name).at(0)).at(0).game.rules().pie);
  }
  run("m",
      "{kind: match, games: 2, max_turns: 21, rules: {pie: true}, players: [{simulations: 1}, "
      "random]}");
  EXPECT_FALSE(contains(text("m/summary.json"), "has not learned"));
}
#endif

TEST_F(OutsideRuns, AChangedEngineIsRefusedButNotItsLogOrTimeout) {
  for (size_t kind = 0; kind < 3; ++kind) {
    remove_all(folder / "r");
    folder.write("own", "an earlier log\n");
    const std::string yaml = each_kind(player("echo started >>\"$1\"; engine"))[kind];
    run("r", yaml);
    run("r", yaml, {"games=4", kind == 2 ? "black.timeout=99s" : "players.0.timeout=99s"});
    player("engine");
    EXPECT_TRUE(contains(error_of([&] { run("r", yaml, {"games=6"}); }),
                         "the outside engine other has changed since this run began"));
  }
}

TEST_F(OutsideRuns, AnEngineBehindTheSameScriptIsKnownByItsName) {
  const std::string yaml = each_kind(player("echo id name $(cat \"$1.name\"); engine")).front();
  folder.write("own.name", "One");
  run("r", yaml);
  folder.write("own.name", "Two");
  EXPECT_TRUE(contains(error_of([&] { run("r", yaml, {"games=4"}); }), "it was 'One"));
}

TEST_F(OutsideRuns, AnEngineThatHasNeverScoredMayBeMended) {
  const std::string yaml =
      each_kind(player("engine | sed -u 's/^bestmove.*/bestmove e5/'")).front();
  EXPECT_EQ(run("r", yaml).result["games"], 0);
  player("engine");
  EXPECT_EQ(run("r", yaml, {"games=4"}).result["games"], 2);
}

TEST_F(OutsideRuns, AnEngineThatOverrunsItsTimeGetsNoVerdict) {
  const auto runs = each_kind(player(
      "while read -r line; do case $line in go*) sleep 0.01;; esac; echo \"$line\"; done | engine",
      "time: 1ms"));
  for (const std::string& yaml : runs) {
    remove_all(folder / "r");
    const Outcome found = run("r", yaml);
    EXPECT_TRUE(contains(text("r/summary.json"), "other takes longer than its 1ms a turn"));
    if (yaml == runs.front()) {
      EXPECT_TRUE(contains(found.answer, "other gets no verdict against random"));
    }
  }
}

TEST_F(OutsideRuns, AStuckEngineAndItsChildrenEndWithTheRun) {
  std::signal(SIGHUP, SIG_DFL);  // The run would inherit nohup's wish to ignore it.
  // A pipe hangs up once every process that holds it is gone.
  ASSERT_EQ(mkfifo((folder / "own").c_str(), 0600), 0);
  const Path config =
      folder.write("a.yaml", each_kind(player(R"(while read -r word _; do case $word in
    ugi) echo ugiok;; isready) echo readyok;; go) exec 3>"$1"; sleep 99 & echo >&3; wait;; esac; done)"))
                                 .front());
  for (const int signal : {SIGHUP, SIGKILL}) {
    pollfd pipe{open((folder / "own").c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC), POLLIN, 0};
    const pid_t process =
        start_gipfel({"run", config, "--out", folder / "r", "--threads", "1"}, folder / "log");
    EXPECT_EQ(poll(&pipe, 1, 60'000), 1) << text("log");
    kill(process, signal);
    wait_for(process);
    EXPECT_TRUE(contains(text("log"), signal == SIGHUP ? "Stopped and saved" : "Running"));
    pipe.events = 0;
    EXPECT_EQ(poll(&pipe, 1, 60'000), 1) << signal;
    close(pipe.fd);
  }
}

}  // namespace
}  // namespace gipfel
