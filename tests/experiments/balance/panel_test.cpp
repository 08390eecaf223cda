#include <set>

#include "base/resources.h"
#include "core/records/record.h"
#include "core/text/rules_text.h"
#include "experiments/balance/balance_row.h"
#include "experiments/balance/verdict.h"
#include "stats/proportion.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

// The folder `weak` holds a panel of three untrained models, whose habits differ greatly.
class PanelStudy : public Runs {
 protected:
  PanelStudy() {
    for (const int seed : {1, 2, 3})
      save_model(folder / fmt::format("weak/m{}.safetensors", seed),
                 lively_model(kSmallLine, seed));
  }

  std::string with_weak(const std::string& keys) const {
    return fmt::format("{{panel: {}, max_turns: 150, {}}}", in_yaml(folder / "weak"), keys);
  }

  static std::set<std::string> white_players(const std::string& records) {
    std::set<std::string> names;
    for (const Record& record : parse_records(records))
      names.insert(record.players[Colour::kWhite]);
    return names;
  }
};

constexpr auto kUnchecked = "kind: balance, skill: {doublings: 0}, competence: {games: 0}";

TEST_F(PanelStudy, TheShippedPanelIsSmallAndKnowsPotentials) {
  const auto files = files_in(resource_folder() / "panel", ".safetensors");
  EXPECT_GE(files.size(), 6U);
  uintmax_t bytes = 0;
  for (const Path& file : files) {
    bytes += file_size(file);
    const Model model = load_model(file);
    for (const char* rules : {"basic", "standard", "tournament", "ultimate"})
      EXPECT_EQ(std::ranges::count(model.rules, rules), 1) << file;
  }
  EXPECT_LE(bytes, 15'000'000U);
}

TEST_F(PanelStudy, PlaysAtSeveralStrengthsWhereNoModelIsNamed) {
  const Outcome found =
      run("b",
          "{kind: balance, games: 120, players: [{simulations: 4}], records: true, "
          "skill: {doublings: 1, games: 2}, competence: {games: 12}}");
  const Json& row = found.result["rows"][0];
  EXPECT_EQ(row["player"], "panel at 4");
  EXPECT_EQ(row["panel"]["models"].size(), 6U);
  EXPECT_EQ(row["competence"]["shortfall"], "");
  EXPECT_GT(row["competence"]["checks"][0]["against_classic"]["wins"], 9);
  const auto names = white_players(text("b/games.txt"));
  EXPECT_EQ(names.size(), 30U);
  EXPECT_TRUE(names.contains("panel-1 at 2") && names.contains("panel-6 at 8"));
  EXPECT_TRUE(found.answer.starts_with("With the panel (about 4 simulations) playing"));
  EXPECT_TRUE(contains(text("b/report.html"), "By model and strength"));
  EXPECT_TRUE(contains(text("b/panel.csv"), "\"panel-6\""));
  EXPECT_EQ(run("again", text("b/config.yaml")).result, found.result);
}

TEST_F(PanelStudy, ThePanelPlaysWithoutMinimaxUnlessItIsAskedFor) {
  const auto rows = [&](const std::string& name, const std::string& puct) {
    return run(name, fmt::format("{{{}, games: 30, players: [{{simulations: 16, puct: {{{}}}}}]}}",
                                 kUnchecked, puct))
        .result["rows"][0]["panel"];
  };
  const Json usual = rows("usual", "");
  EXPECT_EQ(rows("off", "minimax: false"), usual);
  EXPECT_NE(rows("on", "minimax: true"), usual);
}

TEST_F(PanelStudy, ANamedModelOrLevelPlaysAlone) {
  for (const std::string player : {"{model: default, simulations: 2}", "{level: 3}"}) {
    remove_all(folder / "b");
    const Outcome found =
        run("b", fmt::format("{{{}, games: 4, players: [{}]}}", kUnchecked, player));
    EXPECT_FALSE(found.result["rows"][0].contains("panel"));
    EXPECT_TRUE(found.answer.starts_with("With shipped model ("));
    EXPECT_TRUE(contains(text("b/config.yaml"), "panel: []"));
  }
}

TEST_F(PanelStudy, ANamedModelLeavesThePanelToTheOtherPlayers) {
  const Json result =
      run("b",
          with_weak(fmt::format(
              "{}, games: 2, players: [{{model: default, simulations: 2}}, {{simulations: 2}}]",
              kUnchecked)))
          .result;
  EXPECT_FALSE(result["rows"][0].contains("panel"));
  EXPECT_TRUE(result["rows"][1].contains("panel"));
  EXPECT_EQ(run("again", text("b/config.yaml")).result, result);
  EXPECT_TRUE(
      contains(error_of([&] { run("b", text("b/config.yaml"), {"players.1.model=default"}); }),
               "cannot change"));
}

TEST_F(PanelStudy, EachStrengthMeetsEveryOpening) {
  const Path lines = folder.write("lines.txt", "c2\nc6\ne1-e3\ne9-e7\nb1-b3\n");
  run("b", with_weak(fmt::format(
               "{}, games: 200, records: true, players: [{{simulations: 4}}], openings: {}",
               kUnchecked, in_yaml(lines))));
  std::set<std::pair<std::string, uint64_t>> met;
  for (const Record& record : parse_records(text("b/games.txt")))
    met.emplace(split_words(record.players[Colour::kWhite]).back(), record.game.position(1).hash());
  EXPECT_EQ(met.size(), 25U);
}

TEST_F(PanelStudy, TheIntervalCoversTheModelsSpreadAndPrecisionStopsAtIt) {
  const Outcome found = run(
      "b",
      with_weak(fmt::format("{}, precision: 0.005, players: [{{simulations: 2}}]", kUnchecked)));
  const Json& row = found.result["rows"][0];
  const auto games = row["games"].get<double>();
  const Estimate luck = wilson_interval({row["white_win_rate"].get<double>(), games});
  EXPECT_GT(row["high"].get<double>() - row["low"].get<double>(), 3 * (luck.high - luck.low));
  EXPECT_LT(games, 10'000);
  EXPECT_EQ(row["needs_more_of"], "models");
  EXPECT_TRUE(contains(found.advice, "Only more models would reach the precision of 0.5 points"));
}

TEST_F(PanelStudy, IsTheSameOnAnyThreadsAndWhenExtended) {
  const std::string yaml = with_weak(
      "kind: balance, games: 90, skill: {doublings: 1, games: 6}, players: [{simulations: 2}], "
      "competence: {games: 2, positions: 0}");
  const Json whole = run("whole", yaml, {}, 1).result;
  run("extended", yaml, {"games=25"});
  EXPECT_EQ(run("extended", yaml).result, whole);
  save_model(folder / "weak/m2.safetensors", lively_model(kSmallLine, 4));
  EXPECT_TRUE(contains(error_of([&] { run("extended", yaml, {"games=99"}); }), "have changed"));
}

TEST_F(PanelStudy, ABadPanelIsRefusedAtItsLine) {
  const auto with_panel = [&](const std::string& panel) {
    return refusal("kind: balance\npanel: " + panel + "\n");
  };
  EXPECT_TRUE(contains(with_panel("[$MODEL]"), "test.yaml:2"));
  EXPECT_TRUE(contains(with_panel("[$MODEL]"), "a panel has 3 to 64 models, and this has 1"));
  EXPECT_TRUE(contains(with_panel("[default, missing]"), "test.yaml:2"));
  EXPECT_TRUE(contains(with_panel("[default, default]"), "is in the panel twice"));
  EXPECT_TRUE(contains(error_of([&] { run("b", with_weak("kind: balance, rules: ultimate")); }),
                       "has no inputs for potentials"));
}

TEST_F(PanelStudy, ModelsThatLoseToClassicGiveNoVerdict) {
  const Outcome found =
      run("b", with_weak("kind: balance, games: 4, skill: {doublings: 0}, players: "
                         "[{simulations: 2}], competence: {games: 12, positions: 0}"));
  EXPECT_EQ(found.result["rows"][0]["fairness"]["verdict"], "no competent player");
  EXPECT_TRUE(contains(found.answer, "against classic depth 3"));
  EXPECT_TRUE(found.result["rows"][0]["competence"]["checks"][0].contains("moved_by_search"));
}

TEST_F(PanelStudy, ANamedModelIsJudgedByItsPlayUnderNewRules) {
  const Json rows =
      run("b", R"({kind: balance, games: 2, skill: {doublings: 0}, competence: {games: 20},
      players: [{model: default, simulations: 2}], variants: [standard, {reserve: 11}, {row_length: 3}]})")
          .result["rows"];
  EXPECT_FALSE(rows[0].contains("competence"));
  EXPECT_EQ(rows[1]["competence"]["shortfall"], "");
  EXPECT_TRUE(rows[1]["warnings"].empty());
  EXPECT_EQ(rows[2]["fairness"]["verdict"], "no competent player");
}

TEST_F(PanelStudy, TheSolverConfirmsItsWinnerWithModelsThatDidNotSearch) {
  const Outcome found =
      run("s", R"({kind: solve, games: 40, final_games: 100, margin: 0.2, records: true,
      players: [{simulations: 1}], competence: {games: 0}, grid: {reserve.black: [4, 12]}})");
  const Json& solution = found.result["solutions"][0];
  const auto records = parse_records(text("s/games.txt"));
  std::array<std::set<std::string>, 2> models;
  for (size_t i = 0; i < records.size(); ++i) {
    models[i < solution["search_games"].get<size_t>() ? 0 : 1].emplace(
        split_words(records[i].players[Colour::kWhite]).front());
  }
  EXPECT_EQ(models[0], (std::set<std::string>{"default", "panel-1"}));
  EXPECT_EQ(models[1],
            (std::set<std::string>{"panel-2", "panel-3", "panel-4", "panel-5", "panel-6"}));
  EXPECT_TRUE(contains(found.answer, "in 100 fresh games by 5 fresh models"));
}

#ifdef GIPFEL_TRAINING
TEST_F(PanelStudy, APanelThatFallsShortTrainsUntilItsBudgetEndsHoweverItIsStopped) {
  const std::string yaml = with_weak(
      "kind: balance, games: 60, skill: {doublings: 0}, players: [{simulations: 2}], rules: "
      "{row_length: 3}, competence: {games: 8, positions: 600}");
  EXPECT_GT(make_launch(document(yaml, {"competence.positions=1e6"})).plan().seconds,
            make_launch(document(yaml)).plan().seconds);
  const Outcome whole = run("whole", yaml, {}, 1);
  const Json& competence = whole.result["rows"][0]["competence"];
  EXPECT_EQ(competence["adapted"], true);
  EXPECT_EQ(competence["checks"].back()["positions"], 600);
  EXPECT_FALSE(competence["checks"][0].contains("moved_by_search"));
  EXPECT_TRUE(contains(whole.answer, "has no competent player"));
  EXPECT_TRUE(contains(whole.answer, "--set competence.positions="));
  std::set<std::string> seeds;
  for (const int member : {1, 2, 3}) {
    const Path part = folder / fmt::format("whole/adapted/variant-1-panel-{}-stage-1", member);
    seeds.insert(load_yaml_file(part / "config.yaml").entry("seed").text);
    EXPECT_FALSE(exists(part / "checkpoint.safetensors"));
  }
  EXPECT_EQ(seeds.size(), 3U);

  run_until("adapted/variant-1-panel-2-stage-1/shards/0000000.shard", "stopped", yaml);
  EXPECT_EQ(run("stopped", yaml).result, whole.result);
  EXPECT_EQ(run("stopped", yaml, {"games=61"}).result["rows"][0]["games"], 61);
}

TEST(CompetenceChecks, APanelThatPassesStillTrainsOnceOnAnyNewRules) {
  const auto stages_until_ready = [](const char* rules) {
    StudySettings settings;
    settings.variants = {{rules, parse_rules(rules)}};
    Preparation preparation(settings, 0, {"panel", std::vector(3, player_of_model(kDefaultModel))},
                            {});
    while (!preparation.result())
      preparation.checks.emplace_back().against_classic.pairs.bins = {0, 0, 0, 0, 60};
    return preparation.checks.size() - 1;
  };
  for (const char* rules : {"standard", "basic pie=true"})
    EXPECT_EQ(stages_until_ready(rules), 0U) << rules;
  for (const char* rules : {"standard reserve=8", "tournament gipf_entries.white.least=8",
                            "basic layout=empty", "standard row_length=3"})
    EXPECT_EQ(stages_until_ready(rules), 1U) << rules;
}

TEST_F(PanelStudy, AdaptTrainsEachModelOnceAndDoesNotExcuseItFromTheCheck) {
  const Outcome found =
      run("b", with_weak("kind: balance, games: 2, skill: {doublings: 0}, players: [{simulations: "
                         "2}], competence: {games: 12}, "
                         "adapt: {budget: {games: 4}, selfplay: {simulations: 2}}"));
  EXPECT_TRUE(exists(folder / "b/adapted/variant-1-panel-3/model.safetensors"));
  EXPECT_EQ(found.result["rows"][0]["competence"]["remedy"], "adapt.budget={games: 16}");
  EXPECT_TRUE(contains(found.advice, ", adapted; no competent player"));
}
#endif

TEST(CompetenceChecks, PassOnLopsidedRulesAndFailOnARateThatMoves) {
  CompetenceCheck check;
  check.against_classic.pairs.bins = {1, 0, 56, 0, 3};
  EXPECT_EQ(shortfall_in(check), "");
  check.moved_by_training = Estimate{0.05, -0.01, 0.11};
  EXPECT_EQ(shortfall_in(check), "");
  check.moved_by_training = Estimate{-0.08, -0.14, -0.02};
  EXPECT_EQ(shortfall_in(check), "more training moves White's win rate by 8 points");
  check.against_classic.pairs.bins = {15, 0, 30, 0, 15};
  EXPECT_TRUE(contains(shortfall_in(check), "against classic"));
}

TEST(PanelVerdict, DependsOnThePlayerWhereModelsOrStrengthsDisagree) {
  const auto verdict = [](const std::vector<std::vector<int>>& by_model_and_strength) {
    BalanceRow row;
    const StudySettings settings = [] {
      StudySettings made;
      made.variants = {{"standard", {}}};
      return made;
    }();
    Preparation preparation(
        settings, 0, {"panel", std::vector<PlayerSettings>(by_model_and_strength.size())}, {});
    row.preparations = {{&preparation, &preparation}};
    row.search_factors = {1, 2};
    BalanceTally& tally = row.tally;
    std::vector<Outcomes>& by_strength = tally.by_strength.emplace(2);
    for (size_t model = 0; model < by_model_and_strength.size(); ++model) {
      for (int game = 0; game < 10'000; ++game) {
        const size_t strength = game % 2;
        const Colour won = game / 2 % 100 < by_model_and_strength[model][strength] ? Colour::kWhite
                                                                                   : Colour::kBlack;
        tally.all.add(won, model);
        by_strength[strength].add(won, model);
        tally.variety.add(scramble(tally.all.games()));
      }
    }
    tally.by_length = {0, tally.all.games()};
    return row_result(settings, row).fairness.verdict;
  };
  EXPECT_EQ(verdict({{50, 50}, {50, 51}, {50, 49}, {50, 50}, {51, 50}}), verdicts::kFair);
  EXPECT_EQ(verdict({{58, 58}, {62, 62}, {57, 58}, {66, 65}, {60, 60}}), verdicts::kUnfair);
  EXPECT_EQ(verdict({{65, 65}, {66, 66}, {64, 64}, {65, 65}, {45, 45}}),
            verdicts::kDependsOnPlayer);
  EXPECT_EQ(verdict({{65, 35}, {66, 34}, {64, 36}, {65, 35}, {65, 35}}),
            verdicts::kDependsOnPlayer);
  EXPECT_EQ(verdict({{50, 50}, {57, 57}, {50, 50}, {56, 56}, {49, 49}}),
            verdicts::kDependsOnPlayer);
}

}  // namespace
}  // namespace gipfel
