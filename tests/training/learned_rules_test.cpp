#include "training/learned_rules.h"

#include "models/network/counters.h"
#include "tests/runs.h"
#include "training/unseen_counts.h"

namespace gipfel {
namespace {

using Names = std::vector<std::string>;

TEST(LearnedRules, OnlyWhatAPositionDoesNotShowMakesABlend) {
  for (const RulesNames& distinct :
       std::vector<RulesNames>{{"basic", "standard", "tournament", "standard reserve.black=13"},
                               {"basic row_length=3", "standard"},
                               {"basic", "standard last_gipf_loses=false"}}) {
    EXPECT_TRUE(blended_rules(distinct).empty()) << *distinct.begin();
  }
  for (const RulesNames& blend : std::vector<RulesNames>{
           {"standard", "tournament row_length=5"},
           {"basic", "basic captures_to_win=3"},
           {"basic captures_to_win=3", "basic reserve.black=13 captures_to_win=3"},
           {"standard", "standard must_take_gipfs=true"},
           {"basic", "basic takes_extensions=false"}}) {
    EXPECT_EQ(blended_rules(blend), blend);
  }
}

TEST(LearnedRules, NewRulesReplaceThoseThatTheyCannotBeToldFrom) {
  EXPECT_EQ(learned_rules({"standard row_length=5"}, {"basic", "standard", "tournament"}, {}),
            (Names{"basic", "standard row_length=5"}));
}

TEST_F(Runs, TrainingRecordsNoBlendAsLearned) {
  run("r",
      "{kind: train, rules: [basic, standard, {row_length: 3}], budget: {games: 30}, network: "
      "{width: 32, hidden: 32}, selfplay: {simulations: 2}, matches: {count: 0}}");
  EXPECT_EQ(load_model(folder / "r/model.safetensors").rules, Names{"basic"});
  EXPECT_TRUE(contains(text("r/summary.json"), "apart: standard; standard row_length=3."));
}

// Returns the table's row for that much material of the mover's.
std::vector<float> material_row(const Path& model, const char* table, int material) {
  const Tensor all = load_model(model).tensors.at(table);
  const auto first = all.values.begin() + (kRowsOfCounters[0] + material) * all.shape.back();
  return {first, first + all.shape.back()};
}

TEST_F(Runs, AModelTreatsACountThatItNeverMetAsTheNearestOne) {
  constexpr auto kShort =
      "{kind: train, rules: basic, budget: {games: 60}, selfplay: {simulations: 2}, matches: "
      "{count: 0}, training: {batch: 64, window: {min_samples: 100}}}";
  const auto row = [&](const std::string& name, const char* table, int material) {
    return material_row(folder / name / kModelFile, table, material);
  };
  run("basic", kShort);
  run("standard", kShort, {"rules=standard"});
  copy_file(folder / "standard" / kModelFile, folder / "copy.safetensors");
  run("later", kShort, {"start_from=" + in_yaml(folder / "copy.safetensors")});
  run("richer", kShort,
      {"start_from=" + in_yaml(folder / "copy.safetensors"), "rules={base: basic, reserve: 17}"});
  for (const char* table : {"counters", "quick.counters"}) {
    EXPECT_NE(row("basic", table, 14), row("basic", table, 15));
    EXPECT_EQ(row("basic", table, 16), row("basic", table, 15));
    EXPECT_EQ(row("basic", table, kMaxMaterial), row("basic", table, 15));
    EXPECT_NE(row("later", table, 17), row("later", table, 15)) << "It knew that count before.";
    EXPECT_NE(row("later", table, 18), row("later", table, 17));
    EXPECT_EQ(row("later", table, 19), row("later", table, 18));
    EXPECT_NE(row("richer", table, 20), row("richer", table, 19));  // Three start on the board.
    EXPECT_EQ(row("richer", table, kMaxMaterial), row("richer", table, 20));
  }
}

TEST(UnseenCounts, AreFilledForEachCounterOfPotentials) {
  NetworkShape shape = parse_shape("width=32 hidden=32");
  shape.potentials = true;
  Model model = random_model(shape, 1);
  const Tensor before = model.tensors.at("counters");
  Tensor squares = before;
  std::ranges::fill(squares.values, 0.0F);
  const int64_t width = before.shape.back();
  squares.values[(kCounterRows + 2) * width] = 1;  // Only three TAMSK potentials were met.
  fill_unseen_counts(model, unseen_counts(model, true), {{"counters", squares}});
  const std::vector<float>& after = model.tensors.at("counters").values;
  for (int row = 0; row < before.shape.front(); ++row) {
    const bool is_filled = row >= kCounterRows && row < kCounterRows + kMaxPotentials;
    EXPECT_EQ(after[row * width], before.values[(is_filled ? kCounterRows + 2 : row) * width]);
  }
}

TEST(UnseenCounts, ACounterThatNeverMovedKeepsItsFirstRow) {
  Model model = random_model(parse_shape("width=32 hidden=32"), 1);
  Tensor squares = model.tensors.at("counters");
  std::ranges::fill(squares.values, 0.0F);
  const int no_gipfs = first_counter_row(2);
  squares.values[no_gipfs * squares.shape.back()] = 1;
  fill_unseen_counts(model, unseen_counts(model, true), {{"counters", squares}});
  const std::set<int> unseen = unseen_counts(model, false);
  EXPECT_EQ(*unseen.begin(), no_gipfs + 1);
  EXPECT_EQ(std::ssize(unseen), kMaxGipfs);
}

TEST(UnseenCounts, AreFilledInTheShippedModel) {
  for (const char* table : {"counters", "quick.counters"})
    EXPECT_EQ(material_row(default_model_path(), table, 19),
              material_row(default_model_path(), table, 18));
}

using WarmStart = Runs;

constexpr auto kRowsOfThree =
    "{kind: train, start_from: default, rules: {row_length: 3}, budget: {games: 150}, selfplay: "
    "{simulations: 4}, matches: {count: 0}}";

TEST_F(WarmStart, AModelListsOnlyTheRulesThatItCanStillPlay) {
  run("far", kRowsOfThree, {"training={learning_rate: 0.02, reuse: 6}"});
  EXPECT_EQ(load_model(folder / "far/model.safetensors").rules, Names{"standard row_length=3"});
  run("near", kRowsOfThree, {"rules=standard", "budget.games=10", "training.learning_rate=1e-7"});
  EXPECT_EQ(load_model(folder / "near/model.safetensors").rules,
            (Names{"basic", "standard", "tournament"}));
}

TEST_F(WarmStart, AModelThatTookNoStepDoesNotListTheNewRules) {
  const Outcome found =
      run("r", kRowsOfThree, {"budget.pause_at=0.1", "training.window.min_samples=1e5"});
  ASSERT_GT(found.result["games"], 0);
  ASSERT_EQ(found.result["steps"], 0);
  EXPECT_EQ(load_model(folder / "r/model.safetensors").rules,
            (Names{"basic", "standard", "tournament"}));
}

TEST_F(WarmStart, TheRateFollowsHowWellTheModelFitsTheNewRules) {
  const auto rate = [&](const std::string& rules) {
    Value settings = make_launch(document(kRowsOfThree,
                                          {"rules={}", "rules=" + rules, "budget={cpu_time: 40s}"}))
                         .resolved();
    return parse_real(settings.entry("training").entry("learning_rate").text);
  };
  EXPECT_GE(rate("{row_length: 3}"), 0.003);
  EXPECT_LT(rate("standard"), 0.0003);
  EXPECT_LT(rate("ultimate"), 0.0003);  // Its slow games give few samples in that time.
  EXPECT_LT(rate("{reserve: {black: 13}}"), 0.0003);
}

TEST_F(WarmStart, ShortGamesStillGiveSteps) {
  for (const char* start : {"start_from=default", "start_from=''"}) {
    const Outcome found = run(start, kRowsOfThree, {start, "rules.captures_to_win=1"});
    EXPECT_GT(found.result["steps"], 4) << start;
  }
}

}  // namespace
}  // namespace gipfel
