#include <set>

#include "diagnosis/temperature.h"
#include "frontends/diagnose/diagnose.h"
#include "tests/program.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

using Diagnose = Runs;

// Every position is worth 0.5, and the last turn has the highest logit, by that margin.
class LastTurnEvaluator : public Evaluator {
 public:
  explicit LastTurnEvaluator(float margin) : margin_(margin) {}

  void evaluate(std::span<Leaf* const> leaves) const override {
    for (Leaf* leaf : leaves) {
      leaf->logits.assign(leaf->turns_of<Gipf>().size(), 0);
      leaf->logits.back() = margin_;
      leaf->value = 0.5F;
    }
  }
  int preferred_batch() const override { return 1; }

 private:
  float margin_;
};

TEST(SuiteScores, AreThoseWorkedOutByHand) {
  const AnyGame start;
  const auto turns = start.legal_turns();
  const Suite suite{{},
                    "",
                    {{start.position(), 0, false, {{turns[0], 0.25F}, {turns.back(), 0}}, -1},
                     {start.position(), 2, true, {{turns[0], 0.5F}}, -0.25F}}};
  const auto scores = score_suite(LastTurnEvaluator(1), suite_from_json(suite_json(suite)));
  const SuiteFigures all = figures_of(scores);
  EXPECT_DOUBLE_EQ(all.value_error, 0.0625 / 2);
  EXPECT_DOUBLE_EQ(all.policy_regret, (0.25 + 0.75) / 2);
  EXPECT_DOUBLE_EQ(all.calibration, 0.75);
  EXPECT_DOUBLE_EQ(figures_of(scores, 2).policy_regret, 0.75);
  EXPECT_EQ(figures_of(scores, 1).positions, 0);

  // The regrets differ by 0.1 in both positions, which pairing shows exactly.
  auto better = scores;
  for (PositionScore& score : better) score.regret -= 0.1;
  EXPECT_NEAR(paired_difference(better, scores).policy_regret.high, -0.1, 1e-9);
}

TEST(GameScores, AreThoseWorkedOutByHand) {
  PlayedGame played;
  const auto turns = played.game.legal_turns();
  const auto count = static_cast<uint32_t>(turns.size());
  played.game.play(turns[0]);
  played.decisions = {{.value = 0.25F, .policy = {{0, 0.75F}, {count - 1, 0.25F}}}};
  const GameScores scores = score_games(LastTurnEvaluator(1), {&played, 1}, 0);
  EXPECT_NEAR(scores.policy_loss, std::log(count - 1 + std::exp(1)) - 0.25, 1e-6);
  EXPECT_NEAR(scores.target_entropy, 0.5623, 1e-4);
  EXPECT_DOUBLE_EQ(scores.value_loss, 0.0625);
  EXPECT_EQ(scores.overturned_share, 1);
}

TEST(SuitedTemperature, FollowsTheScaleOfTheLogitsAndIsAtLeastOne) {
  const Rules rules;
  const std::array<RuledPosition, 1> start{{{&rules, AnyGame().position()}}};
  const float suited = suited_temperature(LastTurnEvaluator(5), start);
  EXPECT_GT(suited, 1);
  EXPECT_NEAR(suited_temperature(LastTurnEvaluator(10), start), 2 * suited, 0.04);
  EXPECT_EQ(suited_temperature(LastTurnEvaluator(0), start), 1);
}

size_t distinct_positions(const Suite& suite) {
  std::set<uint64_t> hashes;
  for (const SuitePosition& each : suite.positions) hashes.insert(each.position.hash());
  return hashes.size();
}

TEST_F(Diagnose, ASuiteRepeatsNoPositionAndItsGamesOutlastTheirRandomTurns) {
  const std::string yaml = "{kind: suite, rules: ultimate, game_simulations: 4, simulations: 4}";
  run("suite", yaml, {"positions=30"});
  run("suite", yaml, {"positions=60"});
  const Suite suite = load_suite(folder / "suite");
  EXPECT_EQ(distinct_positions(suite), suite.positions.size());
  // Games that a random turn decides would give only positions with nearly empty boards.
  const auto has_few_pieces = [](const SuitePosition& each) {
    return std::popcount(each.position.occupied()) < 4;
  };
  EXPECT_LT(std::ranges::count_if(suite.positions, has_few_pieces), 20);
}

TEST_F(Diagnose, TheShippedSuitesAreLargeAndMixedAndFavourTheShippedModel) {
  for (const char* rules : {"basic", "standard", "tournament", "ultimate"}) {
    const Suite suite = load_suite(rules);
    EXPECT_GE(suite.positions.size(), 2000U) << rules;
    EXPECT_EQ(distinct_positions(suite), suite.positions.size()) << rules;
    EXPECT_GT(std::ranges::count_if(suite.positions, &SuitePosition::is_from_search), 700);
    for (size_t phase = 0; phase < kPhases.size(); ++phase)
      EXPECT_GT(std::ranges::count(suite.positions, phase, &SuitePosition::phase), 100);
  }
  const Diagnosis found = diagnose({{"default", folder / "small.safetensors"}, "standard", ""});
  const PairedDifference worse = found.models[1].against_first.value_or(PairedDifference());
  EXPECT_GT(worse.value_error.low, 0.1);
  EXPECT_GT(worse.policy_regret.low, 0.1);
  EXPECT_NEAR(found.models[0].overall.calibration, 1, 0.15);
  // The measure agrees with each model's own, whether a position has dozens of turns or hundreds.
  EXPECT_NEAR(found.models[0].suited_temperature,
              load_model(default_model_path()).policy_temperature, 0.75);
  EXPECT_NEAR(diagnose({{"default"}, "ultimate", ""}).models[0].suited_temperature,
              load_model(default_model_path(true)).policy_temperature, 0.75);
}

TEST_F(Diagnose, TheCommandWritesJsonAndAPageForAnyRulesAndARunsGames) {
  run("suite",
      "{kind: suite, rules: {row_length: 3}, positions: 20, model: $MODEL, simulations: 4}");
  run("games", "{kind: selfplay, games: 2, selfplay: {simulations: 4}}");
  std::filesystem::copy(folder / "small.safetensors", folder / "<b>.safetensors");
  ASSERT_EQ(wait_for(start_gipfel(
                {"diagnose", "default", folder / "<b>.safetensors", "--json", "--suite",
                 folder / "suite", "--shards", folder / "games", "--out", folder / "page.html"},
                folder / "log")),
            0)
      << text("log");
  const Json found = parse_json(text("log"), "log");
  EXPECT_EQ(found["rules"], "standard row_length=3");
  EXPECT_TRUE(contains(found["warnings"][0].get<std::string>(), "default has not learned"));
  for (const char* key : {"live_share", "value_error", "policy_regret", "seconds_per_simulation"})
    EXPECT_GT(found["models"][1][key], 0) << key;
  EXPECT_LT(found["models"][0]["shards"]["divergence"], found["models"][1]["shards"]["divergence"]);
  EXPECT_TRUE(contains(text("page.html"), "&lt;b&gt;.safetensors"));
}

TEST_F(Diagnose, AQuickNetworkHasAnErrorOfItsOwn) {
  // This quick network gives every position the value 0.5.
  Model model = lively_model(kSmallQuickLine);
  for (float& weight : model.tensors.at("quick.heads.weight").values) weight = 0;
  model.tensors.at("quick.heads.bias").values = {std::atanh(0.5F)};
  save_model(folder / "quick.safetensors", model);
  const AnyGame start;
  const SuitePosition position{start.position(), 0, false, {{start.legal_turns()[0], 0.25F}}, 0};
  const Suite suite{{}, "", {position, position}};
  const Diagnosis found = diagnose({{folder / "small.safetensors", folder / "quick.safetensors"},
                                    folder.write("s.json", json_text(suite_json(suite))).string(),
                                    ""});
  const Json json = found;
  EXPECT_TRUE(json.at("models").at(0).at("quick_value_error").is_null());
  EXPECT_NEAR(found.models[1].quick_value_error.value_or(0), 0.0625, 1e-3);
  EXPECT_TRUE(found.models[1].live_shares.contains("quick.spots"));
  EXPECT_TRUE(contains(diagnosis_text(found), "Quick value error"));
}

TEST_F(Diagnose, ABadSuiteIsRefusedWithItsPlace) {
  const AnyGame start;
  const SuitePosition position{start.position(), 0, false, {{start.legal_turns()[0], 0}}, 0};
  Json suite = suite_json({{}, "", {position, position}});
  suite["positions"][1]["turns"] = {{"e5", 0}};
  const auto refusal = [&](const std::string& content) {
    return error_of([&] { load_suite(folder.write("s.json", content).string()); });
  };
  EXPECT_TRUE(contains(refusal(json_text(suite)), "s.json: position 2: "));
  EXPECT_TRUE(contains(refusal("{}"), "s.json: this is not a suite"));
  EXPECT_TRUE(contains(error_of([] { load_suite("standart"); }), "not basic, standard"));
}

TEST_F(Diagnose, AModelsFileCarriesItsTemperature) {
  Model model = lively_model(kSmallLine);
  model.policy_temperature = 1.3F;
  TensorFile file = to_tensor_file(model);
  for (const Inference inference : {Inference::kInt8, Inference::kEigen}) {
    LeafOf<Gipf> leaf;
    leaf.turns.generate({}, Game().position());
    make_evaluator(from_tensor_file(file), inference, Device::kCpu)->evaluate_one(leaf);
    EXPECT_EQ(leaf.temperature, 1.3F);
  }
  file.metadata[kTemperatureKey] = "0";
  EXPECT_TRUE(contains(error_of([&] { from_tensor_file(file); }), "policy_temperature: '0'"));
  file.metadata.erase(kTemperatureKey);
  EXPECT_EQ(from_tensor_file(file).policy_temperature, 2.5F);
}

}  // namespace
}  // namespace gipfel
