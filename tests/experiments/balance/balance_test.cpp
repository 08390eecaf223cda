#include "arena/first_turns.h"
#include "core/records/record.h"
#include "models/model.h"
#include "stats/distinct_count.h"
#include "stats/proportion.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

using Balance = Runs;

double number(const Json& json) { return json.get<double>(); }

TEST_F(Balance, RandomPlayHasTheKnownRatesAndSwappedColoursTheComplement) {
  const Json rows = run("b", R"(
kind: balance
games: 20000
players: [random]
variants:
  - {name: plain, rules: basic}
  - {base: basic, reserve: {black: 13}}
  - standard
  - tournament
  - {name: swapped, base: basic, first: black, reserve: {white: 13}, layout: {white: [b2, e8, h2], black: [b5, e2, h5]}}
)")
                        .result["rows"];
  const std::array rates{0.4232, 0.3202, 0.4804, 0.5018, 1 - 0.3202};
  const std::array turns{31.1, 33.5, 37.5, 46.4, 33.5};
  const std::array by_gipf{0.0, 0.0, 0.025, 0.087, 0.0};
  for (size_t i = 0; i < rates.size(); ++i) {
    EXPECT_NEAR(number(rows[i]["white_win_rate"]), rates[i], 0.011) << i;
    EXPECT_NEAR(number(rows[i]["turns"]["mean"]), turns[i], 0.4) << i;
    EXPECT_NEAR(number(rows[i]["endings"]["last_gipf"]), by_gipf[i], 0.006) << i;
    EXPECT_EQ(rows[i]["distinct_share"], 1);
    EXPECT_TRUE(rows[i]["warnings"].empty());
  }
  EXPECT_EQ(rows[1]["variant"], "basic reserve.black=13");
  EXPECT_LT(rows[1]["difference_from_first"]["high"], 0);
  EXPECT_FALSE(rows[3]["gipfs_entered"].empty());
  EXPECT_TRUE(contains(text("b/report.html"), "First turns: plain"));
  EXPECT_TRUE(contains(text("b/balance.csv"), "\"plain\",\"random\",\"basic\",20000,"));
}

TEST_F(Balance, OnlyRowsWithPotentialsSayWhatBecomesOfThem) {
  const Json rows = run("b", R"(
kind: balance
games: 200
players: [random]
variants: [standard, {base: standard, potentials: {tamsk: 6, yinsh: 3}}]
)")
                        .result["rows"];
  EXPECT_FALSE(rows[0].contains("potentials"));
  const Json& kinds = rows[1].at("potentials");
  ASSERT_EQ(kinds.size(), 2U);
  for (const Json& kind : kinds) {
    EXPECT_GT(number(kind["used_share"]), 0);
    EXPECT_LE(number(kind["used_share"]), number(kind["entered_share"]));
  }
  EXPECT_DOUBLE_EQ(number(kinds[0]["entered_per_game"]), 12 * number(kinds[0]["entered_share"]));
  EXPECT_TRUE(kinds[0]["declined_share"].is_number());
  EXPECT_TRUE(kinds[1]["declined_share"].is_null());
  EXPECT_EQ(rows[1]["first_turns"].size(), 3 * rows[0]["first_turns"].size());
  EXPECT_TRUE(contains(text("b/potentials.csv"), "\"yinsh\""));
  EXPECT_TRUE(contains(text("b/report.html"), "What becomes of the potentials"));
}

constexpr auto kStudy = R"(
kind: balance
games: 60
rules: basic
grid: {row_length: [3, 4]}
players: [{model: $MODEL, simulations: 8}, {type: classic, depth: 2}]
skill: {doublings: 2, games: 10}
records: true
competence: {games: 0}
)";

TEST_F(Balance, IsTheSameOnAnyThreadsAndWhenStoppedOrExtended) {
  const Json whole = run("whole", kStudy, {}, 1).result;
  run_until("metrics.jsonl", "stopped", kStudy);
  EXPECT_EQ(run("stopped", kStudy).result, whole);
  run("extended", kStudy, {"games=25", "skill.games=4"});
  EXPECT_EQ(run("extended", kStudy).result, whole);
  EXPECT_EQ(text("stopped/games.txt"), text("whole/games.txt"));
  EXPECT_EQ(parse_records(text("whole/games.txt")).size(), 240U);
  EXPECT_EQ(whole["rows"][0]["skill_trace"].size(), 2U);
  EXPECT_EQ(whole["rows"][1]["skill_trace"].size(), 1U);
  EXPECT_TRUE(contains(whole["rows"][0]["warnings"].dump(), "has not learned"));
}

TEST_F(Balance, GamesThatRepeatOrDoNotEndGiveNoFalsePrecision) {
  const Json same = run("same",
                        "{kind: balance, games: 200, competence: {games: 0}, sampled_turns: 0, "
                        "skill: {doublings: 0}, "
                        "players: [{model: $MODEL, simulations: 4}]}")
                        .result["rows"][0];
  EXPECT_GT(number(same["high"]) - number(same["low"]), 0.75);
  EXPECT_TRUE(contains(same["warnings"].dump(), "1 of 200 differ"));
  const Outcome cut = run("cut", "{kind: balance, games: 50, max_turns: 21, players: [random]}");
  EXPECT_TRUE(contains(cut.result["rows"][0]["warnings"].dump(), "too many to trust"));
}

TEST_F(Balance, StopsAtThePrecisionAskedFor) {
  const Json row =
      run("b", "{kind: balance, precision: 0.02, players: [random]}").result["rows"][0];
  EXPECT_EQ(row["games"], 2400);
  EXPECT_LE(number(row["high"]) - number(row["low"]), 0.04);
}

TEST_F(Balance, FindsTheHandicapThatLevelsTwoPlayers) {
  const Outcome found =
      run("b", R"({kind: balance, games: 300, rules: basic, players: [random], black: random,
      variants: [{reserve: {white: 15}}], grid: {reserve.black: [9, 15, 21]}})");
  EXPECT_TRUE(
      contains(found.answer, "most nearly level under basic reserve.white=15 reserve.black=15"));
}

#ifdef GIPFEL_TRAINING
TEST_F(Balance, AdaptsTheModelToEachVariant) {
  const Json rows =
      run("b", R"({kind: balance, games: 4, grid: {row_length: [3, 5]}, skill: {doublings: 0},
      players: [{model: $MODEL, simulations: 4}], competence: {games: 0},
      adapt: {start_from: $MODEL, budget: {games: 20}, selfplay: {simulations: 4}, training: {batch: 32, window: {min_samples: 50}}}})")
          .result["rows"];
  EXPECT_FALSE(contains(rows.dump(), "has not learned"));
  EXPECT_EQ(load_model(folder / "b/adapted/variant-2/model.safetensors").rules,
            std::vector<std::string>{"standard row_length=5"});
}
#endif

TEST_F(Balance, ABadVariantIsRefusedAtItsLine) {
  EXPECT_TRUE(contains(
      refusal("kind: balance\nvariants:\n  - basic\n  - {base: basic, must_take_gipfs: yes}\n"),
      "test.yaml:4"));
  EXPECT_TRUE(contains(refusal("kind: balance\nvariants: [basic, basic]\n"), "both called"));
  EXPECT_TRUE(contains(refusal("kind: balance\ngrid:\n  row_lenth: [3]\n"), "row_length"));
}

TEST(FirstTurnClasses, FollowTheSymmetriesOfTheStart) {
  EXPECT_EQ(FirstTurns(Rules::of(RuleSet::kTournament)).classes().size(), 2U);
  EXPECT_EQ(FirstTurns(Rules()).classes().size(), 6U);
}

TEST(Distinct, CountsRepeatsOfEveryKindInConstantMemory) {
  const auto counted = [](const auto& key_of) {
    DistinctCount count;
    for (uint64_t i = 0; i < 200'000; ++i) count.add(scramble(1 + key_of(i)));
    EXPECT_LE(count.smallest_hashes.size(), DistinctCount::kKept);
    return count.distinct();
  };
  EXPECT_EQ(counted([](uint64_t i) { return i; }), 200'000);
  EXPECT_EQ(counted([](uint64_t i) { return i % 500; }), 500);
  EXPECT_NEAR(counted([](uint64_t i) { return i / 4; }), 50'000, 3000);
  EXPECT_NEAR(counted([](uint64_t i) { return i % 2 * i; }), 100'000, 6000);
}

TEST(Comparisons, AllHoldTogetherNineteenTimesInTwenty) {
  EXPECT_NEAR(z_for_comparisons(1), kZ95, 1e-6);
  Random random(1);
  const auto drawn = [&] {
    double wins = 0;
    for (int game = 0; game < 200; ++game) wins += random.chance(0.4) ? 1 : 0;
    return Proportion{wins / 200, 200};
  };
  int misled = 0;
  for (int study = 0; study < 2000; ++study) {
    const Proportion first = drawn();
    bool any = false;
    for (int variant = 0; variant < 8; ++variant) {
      const Estimate difference = difference_interval(drawn(), first, z_for_comparisons(8));
      any = any || difference.low > 0 || difference.high < 0;
    }
    misled += any ? 1 : 0;
  }
  EXPECT_NEAR(misled, 80, 35);
}

}  // namespace
}  // namespace gipfel
