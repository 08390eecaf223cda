#include "tests/program.h"
#include "tests/runs.h"

// What a run keeps, accepts and refuses when it resumes.
namespace gipfel {
namespace {

class Resume : public Runs {
 protected:
  // Edits the stored settings, as if the run had been made when that value was the default.
  void store(const std::string& name, const std::string& assignment) const {
    Json state = read_state_file(folder / name / kStateFile);
    Value config = parse_yaml(state["settings"].get<std::string>(), name);
    apply_assignment(config, assignment);
    state["settings"] = yaml_text(config);
    write_state_file(folder / name / kStateFile, state);
    folder.write(name + "/config.yaml", yaml_text(config));
  }

  // Expects a dry run and a real one to refuse alike, and to write nothing in the folder `r`.
  void expect_refusal(const std::string& yaml, const std::vector<std::string>& assignments,
                      const std::string& cause) {
    create_directories(folder / "r");
    const auto before = contents("r");
    Console console(output, 0);
    const std::string dry = error_of(
        [&] { make_launch(document(yaml, assignments), folder / "r").check(console, stop); });
    EXPECT_TRUE(contains(dry, cause));
    EXPECT_EQ(error_of([&] { run("r", yaml, assignments); }), dry);
    EXPECT_TRUE(contents("r") == before) << cause;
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

constexpr auto kResumedTraining =
    "{kind: train, start_from: $MODEL, budget: {games: 2}, selfplay: {simulations: 2}, matches: "
    "{count: 0}}";

TEST_F(Resume, KeysThatWereNeverGivenKeepTheDefaultsThatTheyHad) {
  run("r", kResumedMatch);
  store("r", "max_turns=50");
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

TEST_F(Resume, AKeyThatIsRemovedIsAChangedSetting) {
  for (const auto& [removed, cause] : std::vector<std::pair<std::string, std::string>>{
           {"rules=basic", "rules = basic, which cannot change to standard"},
           {"openings=default", "openings = default"},
           {"players.0.puct.exploration=2", "players.0.puct.exploration = 2"},
           {"players.1.depth=1", "players.1.depth = 1, which cannot change to 4"}}) {
    remove_all(folder / "r");
    run("r", kResumedMatch, {removed});
    expect_refusal(kResumedMatch, {"games=4"}, cause);
  }
  remove_all(folder / "r");
  run("r", "{kind: match, games: 2, players: [random, random]}");
  expect_refusal("{kind: match, games: 4}", {}, "players.0.type = random");
  expect_refusal("{kind: match, games: 4, players: [random, {}]}", {}, "players.1.type = random");

  const std::string study = "{kind: balance, games: 2, players: [random]}";
  remove_all(folder / "r");
  run("r", study, {"black=random"});
  expect_refusal(study, {}, "black.type = random");
}

TEST_F(Resume, ARemovedKeyOfTrainingGetsTheDefaultThatSuitsItsStart) {
  const auto rate = [&](const std::string& name) {
    Value config = load_yaml_file(folder / name / kConfigFile);
    return parse_real(config.entry("training").entry("learning_rate").text);
  };
  run("plain", kResumedTraining, {"budget.games=4"});
  run("r", kResumedTraining, {"training.learning_rate=0.003"});
  run("r", kResumedTraining, {"budget.games=4"});
  EXPECT_EQ(rate("r"), rate("plain"));
  EXPECT_LT(rate("r"), 1e-4);
}

TEST_F(Resume, ItsOwnConfigGivesOnlyTheKeysThatChange) {
  run("r", kResumedTraining, {"budget.games=2"});
  run("r", text("r/config.yaml"), {"budget.games=4"});
  EXPECT_EQ(run("r", kResumedTraining, {"budget.games=6"}).result["games"], 6);

  remove_all(folder / "r");
  run("r", "{kind: match, games: 2, players: [random, random]}");
  run("r", text("r/config.yaml"), {"games=4"});
  expect_refusal("{kind: match, games: 6}", {}, "players.0.type = random");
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

TEST_F(Resume, TrainingIsCheckedBeforeAnythingIsWritten) {
  for (const bool resumes : {false, true}) {
    if (resumes) run("r", kResumedTraining);
    expect_refusal(kResumedTraining, {"budget.games=4", "disk_gigabytes=0.01"}, "alone");
    expect_refusal(
        kResumedTraining,
        {"budget.games=4", "matches={count: 1, opponent: {type: ugi, depth: 1, command: 'true'}}"},
        "true depth 1");
  }
  expect_refusal(kResumedTraining, {"budget.games=4", "rules=ultimate"},
                 "no inputs for potentials");
  EXPECT_EQ(run("r", kResumedTraining, {"budget.games=4"}).result["games"], 4);
}

TEST_F(Resume, OtherKindsAndTheirPartsAreCheckedBeforeAnythingIsWritten) {
  expect_refusal(kResumedMatch, {"rules=ultimate"}, "no inputs for potentials");
  expect_refusal(kResumedMatch, {"players.1={type: ugi, depth: 1, command: 'true'}"},
                 "true depth 1");
  expect_refusal("{kind: balance, adapt: {budget: {games: 2}, disk_gigabytes: 0.01}}", {}, "alone");
  expect_refusal(
      "{kind: balance, players: [random, {simulations: 2}], adapt: {budget: {games: 2}, "
      "disk_gigabytes: 0.01}}",
      {}, "alone");
  expect_refusal("{kind: sweep, train: {disk_gigabytes: 0.01}}", {}, "alone");
  const std::string selfplay =
      "{kind: selfplay, model: $MODEL, games: 2, shard_games: 1, selfplay: {simulations: 2}}";
  run("r", selfplay);
  expect_refusal(selfplay, {"games=4", "disk_gigabytes=1e-7"}, "would not fit");
}

TEST_F(Resume, SettingsThatAreLostOrEditedInTheFolderAreStillKnown) {
  run("r", kResumedMatch, {"rules=basic"});
  std::string edited = text("r/config.yaml");
  folder.write("r/config.yaml", edited.replace(edited.find("rules: basic"), 12, "rules: standard"));
  expect_refusal(edited, {"games=4"}, "rules = basic");
  remove(folder / "r/config.yaml");
  expect_refusal(kResumedMatch, {"games=4"}, "rules = basic");
  run("r", kResumedMatch, {"rules=basic"});
  EXPECT_TRUE(contains(text("r/config.yaml"), "rules: basic"));
}

TEST_F(Resume, ALimitThatIsLoweredBelowTheWorkChangesNothing) {
  run("r", kResumedMatch, {"games=4"});
  const auto before = contents("r");
  run("r", kResumedMatch);
  EXPECT_TRUE(contains(output.str(), "(games: 2). It keeps the settings that it had."));
  EXPECT_TRUE(contents("r") == before);
}

TEST_F(Resume, AFinishedStudyTakesANewMargin) {
  const std::string yaml = "{kind: balance, games: 2, players: [random]}";
  run("r", yaml);
  EXPECT_EQ(run("r", yaml, {"margin=0.1"}).result["rows"][0]["fairness"]["margin"], 0.1);
}

constexpr auto kAdaptedStudy = R"(
kind: balance
rules: {reserve: 3}
games: 2
skill: {doublings: 0}
competence: {games: 2}
players: [random]
black: {model: $MODEL, simulations: 2}
adapt: {start_from: $MODEL, budget: {games: 24}, round_games: 4, selfplay: {simulations: 2}}
)";

TEST_F(Resume, AStudyRefusesAnotherAdaptedModel) {
  run("r", kAdaptedStudy);
  const Path model = folder / "r/adapted/variant-1/model.safetensors";
  save_model(model, lively_model(kSmallLine, 2));
  expect_refusal(kAdaptedStudy, {"games=4"}, "variant-1/model.safetensors has changed");
  remove_all(folder / "r/adapted");
  expect_refusal(kAdaptedStudy, {"games=4"}, "variant-1/model.safetensors: cannot read");
}

TEST_F(Resume, AnAdaptationThatIsStoppedGivesTheModelOfAnUnbrokenOne) {
  const auto weights = [&](const std::string& name) {
    return load_model(folder / name / "adapted/variant-1/model.safetensors").tensors;
  };
  const Json whole = run("whole", kAdaptedStudy).result;
  for (const int round : {0, 2, 4})
    run_until(fmt::format("adapted/variant-1/shards/{:07}.shard", round), "r", kAdaptedStudy);
  EXPECT_EQ(run("r", kAdaptedStudy).result, whole);
  EXPECT_TRUE(weights("r") == weights("whole"));
  EXPECT_FALSE(weights("r") == lively_model(kSmallLine).tensors);
}

TEST_F(Resume, TrainingKeepsItsSettingsButNotItsBudgetAndNeedsItsStartNoMore) {
  const std::string yaml =
      "{kind: train, start_from: $MODEL, network: {width: 32}, budget: {games: 4}, selfplay: "
      "{simulations: 2}, matches: {count: 0}}";
  EXPECT_EQ(run("r", yaml, {"budget.pause_at=0.5"}).result["games"], 2);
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

TEST_F(Resume, GamesOfANewShippedModelForPotentialsAreNotPooledEither) {
  for (const char* yaml :
       {"{kind: match, rules: ultimate, games: 2, max_turns: 21, players: [{simulations: 1}, "
        "random]}",
        "{kind: balance, rules: ultimate, games: 2, max_turns: 21, players: [{model: default, "
        "simulations: 1}]}"}) {
    remove_all(folder / "r");
    run("r", yaml);
    Json state = read_state_file(folder / "r" / kStateFile);
    state["inputs"].at("the shipped model for potentials") = 1;
    write_state_file(folder / "r" / kStateFile, state);
    expect_refusal(yaml, {"games=4"}, "the shipped model for potentials has changed");
  }
}

}  // namespace
}  // namespace gipfel
