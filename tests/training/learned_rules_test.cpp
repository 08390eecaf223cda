#include "training/learned_rules.h"

#include "tests/runs.h"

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
  EXPECT_EQ(learned_rules({"standard row_length=5"}, {"basic", "standard", "tournament"}),
            (Names{"basic", "standard row_length=5"}));
}

TEST_F(Runs, TrainingRecordsNoBlendAsLearned) {
  run("r",
      "{kind: train, rules: [basic, standard, {row_length: 3}], budget: {games: 30}, network: "
      "{width: 32, hidden: 32}, selfplay: {simulations: 2}, matches: {count: 0}}");
  EXPECT_EQ(load_model(folder / "r/model.safetensors").rules, Names{"basic"});
  EXPECT_TRUE(contains(text("r/summary.json"), "apart: standard; standard row_length=3."));
}

}  // namespace
}  // namespace gipfel
