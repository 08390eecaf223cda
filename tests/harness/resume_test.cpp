#include "tests/program.h"
#include "tests/runs.h"

// What a run keeps, accepts and refuses when it resumes.
namespace gipfel {
namespace {

class Resume : public Runs {
 protected:
  // Edits the stored settings, as if the run had been made when that value was the default.
  void store(const std::string& name, const std::string& assignment) const {
    Value config = load_yaml_file(folder / name / "config.yaml");
    apply_assignment(config, assignment);
    folder.write(name + "/config.yaml", yaml_text(config));
  }

  void store_another_search(const std::string& name) const {
    Json state = read_state_file(folder / name / kStateFile);
    state["provenance"]["search"] = 1;
    write_state_file(folder / name / kStateFile, state);
  }

  std::string warnings(const std::string& name) const {
    return parse_json(text(name + "/summary.json"), name).at("warnings").dump();
  }
};

constexpr auto kResumedMatch =
    "{kind: match, games: 2, players: [{model: $MODEL, simulations: 2}, classic]}";

TEST_F(Resume, KeysThatAreNotGivenKeepTheirStoredValues) {
  run("r", kResumedMatch, {"max_turns=50"});
  store("r", "players.0.puct.exploration=1.75");
  store("r", "players.1.depth=1");
  EXPECT_EQ(run("r", kResumedMatch, {"games=4"}).result["games"], 4);
  for (const char* kept : {"max_turns: 50", "exploration: 1.75", "depth: 1"})
    EXPECT_TRUE(contains(text("r/config.yaml"), kept));
  EXPECT_EQ(text("r/changes.txt"), "games changes from 2 to 4.\n");

  // A given key must still match the stored one, and a player of another type gets no stored keys.
  for (const auto& [change, refusal] : std::vector<std::pair<std::string, std::string>>{
           {"players.0.puct.exploration=1", "players.0.puct.exploration = 1.75"},
           {"players.0={type: random}", "players.0.type = mcts"},
           {"players.1=random", "players.1.type = classic"}}) {
    EXPECT_TRUE(contains(error_of([&] { run("r", kResumedMatch, {change}); }), refusal));
  }
}

TEST_F(Resume, RulesThatAreGivenAreTakenWhole) {
  run("r", kResumedMatch, {"rules={base: basic, reserve: {black: 13}}"});
  EXPECT_TRUE(
      contains(error_of([&] { run("r", kResumedMatch, {"rules={base: basic}"}); }), "rules = "));
}

TEST_F(Resume, PlanningRefusesWhatRunningWouldAndNeitherWritesAnything) {
  run("r", kResumedMatch);
  const auto before = contents("r");
  const auto planning = [&](const std::string& change) {
    return error_of([&] { make_launch(document(kResumedMatch, {change}), folder / "r").plan(); });
  };
  EXPECT_EQ(planning("games=4"), "(no error)");
  EXPECT_TRUE(contains(planning("seed=2"), "seed = 1"));
  save_model(folder / "small.safetensors", lively_model(kSmallLine, 2));
  EXPECT_TRUE(contains(planning("games=4"), "model files have changed"));
  EXPECT_TRUE(contains(error_of([&] { run("r", kResumedMatch, {"games=4"}); }), "have changed"));
  EXPECT_TRUE(contents("r") == before);
}

TEST_F(Resume, AChangeThatTheWorkRefusesIsNotStored) {
  const std::string yaml =
      "{kind: train, start_from: $MODEL, budget: {games: 2}, selfplay: {simulations: 2}, matches: "
      "{count: 0}}";
  run("r", yaml);
  const auto before = contents("r");
  EXPECT_TRUE(contains(error_of([&] { run("r", yaml, {"disk_gigabytes=0.01"}); }), "alone"));
  EXPECT_TRUE(contents("r") == before);
  EXPECT_EQ(run("r", yaml, {"budget.games=4"}).result["games"], 4);
}

TEST_F(Resume, AStudyThatHasLostItsSettingsStillRefusesOtherRules) {
  const std::string yaml = "{kind: balance, games: 2, players: [random]}";
  run("r", yaml, {"rules=basic"});
  remove(folder / "r/config.yaml");
  EXPECT_TRUE(contains(error_of([&] { run("r", yaml); }), "was played as 'basic'"));
}

TEST_F(Resume, TrainingKeepsItsSettingsButNotItsBudgetAndNeedsItsStartNoMore) {
  const std::string yaml =
      "{kind: train, start_from: $MODEL, network: {width: 32}, budget: {games: 4}, selfplay: "
      "{simulations: 2}, matches: {count: 0}}";
  EXPECT_EQ(run("r", yaml, {"budget.pause_at=0.5", "training.reuse=3"}).result["games"], 2);
  remove(folder / "small.safetensors");
  EXPECT_EQ(run("r", yaml).result["games"], 4);
  EXPECT_EQ(text("r/changes.txt"), "budget.pause_at changes from 0.5 to 1.\n");
}

TEST_F(Resume, AChangedSearchIsALastingWarningOnceGamesFollow) {
  for (const char* yaml :
       {kResumedMatch, "{kind: ladder, games: 2, players: [random, {type: classic, depth: 1}]}",
        "{kind: selfplay, model: $MODEL, games: 2, selfplay: {simulations: 2}}",
        "{kind: balance, games: 2, players: [{type: classic, depth: 1}]}"}) {
    remove_all(folder / "r");
    run("r", yaml);
    store_another_search("r");
    run("r", yaml);
    EXPECT_FALSE(contains(warnings("r"), "changed")) << yaml;
    run("r", yaml, {"games=4"});
    run("r", yaml, {"games=6"});
    EXPECT_TRUE(contains(warnings("r"), "search changed after game 2,")) << yaml;
    EXPECT_FALSE(contains(warnings("r"), "after game 4")) << yaml;
    EXPECT_TRUE(contains(text("r/report.html"), "search changed after game 2,"));
  }
}

TEST_F(Resume, GamesOfANewShippedModelAreNotPooledWithTheOldOnes) {
  create_directory(folder / "bin");
  create_symlink(Path(GIPFEL_BIN_DIR) / "../lib", folder / "lib");
  copy_file(Path(GIPFEL_BIN_DIR) / "gipfel", folder / "bin/gipfel");
  const Path config = folder.write("a.yaml", "{kind: match, players: [{simulations: 2}, random]}");
  for (const int release : {1, 2}) {
    save_model(folder / "share/gipfel/default.safetensors", lively_model(kSmallLine, release));
    const pid_t process =
        start_program({folder / "bin/gipfel", "run", config, "--out", folder / "r", "--set",
                       fmt::format("games={}", 2 * release)},
                      folder / "log");
    ASSERT_EQ(wait_for(process), release - 1) << text("log");
  }
  EXPECT_TRUE(contains(text("log"), "Gipfel now ships another model"));
  EXPECT_EQ(read_summary(folder / "r").result["games"], 2);
}

}  // namespace
}  // namespace gipfel
