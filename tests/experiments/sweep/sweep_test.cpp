#include "experiments/sweep/standings.h"
#include "stats/spread.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

using Sweep = Runs;

std::vector<Variant> variants(const std::string& vary, size_t samples) {
  return make_variants(parse_yaml(vary, "vary"), samples, 1,
                       [](const std::string& path) { return path == "n"; });
}

double normal(Random& random) {
  double sum = -6;
  for (int i = 0; i < 12; ++i) sum += random.uniform();
  return sum;
}

TEST(SweepVariants, AGridHasEveryCombination) {
  const auto grid = variants("{a: [1, 2], b: [x, y, z]}", 0);
  ASSERT_EQ(grid.size(), 6U);
  EXPECT_EQ(grid[4].name(), "a=2, b=y");
  EXPECT_THROW(variants("{a: {min: 1, max: 2}}", 0), Error);
}

TEST(SweepVariants, SamplesAreDistinctAndInRange) {
  const auto drawn = variants("{n: {min: 1, max: 9}, rate: {min: 1e-4, max: 1, log: true}}", 100);
  ASSERT_EQ(drawn.size(), 100U);
  int small = 0;
  for (const Variant& variant : drawn) {
    EXPECT_LE(parse_integer(variant.assignments.find("n")->text), 9);
    small += parse_real(variant.assignments.find("rate")->text) < 1e-2 ? 1 : 0;
  }
  EXPECT_NEAR(small, 50, 15);
  EXPECT_EQ(variants("{a: [1, 2]}", 10).size(), 2U);
}

TEST(SweepStandings, OnlyTheHopelessAreDropped) {
  std::vector<Standing> standings{{{100, 80}, 1}, {{200, 190}, 1}, {{-20, -40}, 1}};
  drop_hopeless(standings, 100);
  EXPECT_FALSE(standings[0].dropped || standings[1].dropped);
  EXPECT_TRUE(standings[2].dropped);
}

TEST(SweepStandings, LuckRarelyDropsOneOfManyEqualVariants) {
  Random random(1);
  for (const int count : {2, 8, 64}) {
    int dropped = 0;
    for (int sweep = 0; sweep < 400; ++sweep) {
      std::vector<Standing> standings(count);
      for (Standing& standing : standings)
        standing = {{100 * normal(random), 100 * normal(random)}, 1};
      drop_hopeless(standings, 0);
      dropped += standings.front().dropped ? 1 : 0;
    }
    EXPECT_LE(dropped, 20) << count;
  }
}

TEST(SweepStandings, WithOneSeedTheMarginWidensWithTheVariants) {
  for (const int count : {2, 20}) {
    std::vector<Standing> standings(count, {{120}, 1});
    standings.front().elos = {0};
    drop_hopeless(standings, 100);
    EXPECT_EQ(standings.front().dropped, count == 2);
  }
}

TEST(SweepStandings, TheMarginOfADifferenceCoversTheTruth) {
  Random random(1);
  for (const int seeds : {2, 5}) {
    int covered = 0;
    for (int trial = 0; trial < 10'000; ++trial) {
      std::array<Spread, 2> groups;
      for (Spread& group : groups) {
        std::vector<double> values(seeds);
        std::ranges::generate(values, [&] { return normal(random); });
        group = spread_of(values);
      }
      covered += std::abs(groups[0].mean - groups[1].mean) <
                         pool(groups).difference_margin(seeds, seeds, 1)
                     ? 1
                     : 0;
    }
    EXPECT_NEAR(covered, 9500, 80);
  }
}

TEST(SweepStandings, WithOneSeedTheGamesGiveTheGapsInterval) {
  MatchScore score;
  score.pairs.bins = {10, 0, 40, 0, 50};  // 70%, or +147 Elo
  const LadderResult ladder{
      "b", {{"a", {147, 0, 0}, 200}, {"b", {0, 0, 0}, 200}}, {{{"a", "b"}, score}}, {}};
  std::vector<Standing> standings(2);
  take_ladder(standings, {{"a"}, {"b"}}, ladder, 1);
  const SweepFindings found = sweep_findings(variants("{n: [1, 2]}", 0), standings, 1, 1);
  EXPECT_TRUE(contains(found.answer, "[n=1], ahead of [n=2] by 147 Elo (+9"));
  EXPECT_TRUE(contains(found.answer, "other seeds may differ"));
}

TEST(SweepStandings, AnEarlierLaddersRatingIsNotShownBesideALaterOnes) {
  std::vector<Standing> standings{{{43}, 1}, {{-489}, 1}};
  drop_hopeless(standings, 100);
  standings[0] = {{551}, 2};
  const std::string table = sweep_findings(variants("{n: [1, 2]}", 0), standings, 2, 3).advice;
  EXPECT_TRUE(contains(table, "n=2 (dropped after stage 1, 532 Elo behind then)"));
  EXPECT_FALSE(contains(table, "489"));
}

// Training does not repeat exactly, so the gap must not come from it. One variant starts from the
// shipped model, and the other stays at its random weights, over a thousand Elo below.
constexpr auto kSweep = R"(
kind: sweep
rules: basic
train:
  budget: {games: 16}
  round_games: 2
  selfplay: {simulations: 2}
  training: {batch: 64, reuse: 0.5, window: {min_samples: 50}}
variants:
  - {start_from: $MODEL, training.learning_rate: 1e-7}
  - {start_from: default, training.learning_rate: 1e-6}
ladder: {games: 40, simulations: 2, classic_depth: 1}
drop_margin: 0
)";

TEST_F(Sweep, DropsAVariantThatCannotLearnAndResumes) {
  run_until("trials/variant-2-seed-1/metrics.jsonl", "s", kSweep);
  const Json rows = run("s", kSweep).result["variants"];
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0]["dropped"], false);
  EXPECT_EQ(rows[0]["seeds"].size(), 2U);
  EXPECT_TRUE(contains(rows[1]["variant"], "training.learning_rate=1e-7"));
  EXPECT_EQ(rows[1]["dropped"], true);
  // All are on the last ladder's scale.
  EXPECT_EQ(read_summary(folder / "s/ladder-2").result["ratings"].size(), 5U);
  EXPECT_NEAR(rows[1]["behind_best"]["value"],
              rows[0]["elo"].get<double>() - rows[1]["elo"].get<double>(), 1e-6);
  EXPECT_GT(rows[1]["behind_when_dropped"], 0);
  EXPECT_EQ(read_summary(folder / "s/trials/variant-2-seed-2").result["games"], 16);
  EXPECT_LE(read_summary(folder / "s/trials/variant-1-seed-2").result["games"], 10);
  EXPECT_TRUE(contains(text("s/report.html"), "Spread between seeds"));
}

TEST_F(Sweep, ListedVariantsRunSideBySideOnEqualProcessorTime) {
  const Json rows = run("s", R"(
kind: sweep
rules: basic
seeds: 1
stages: 1
side_by_side: 3
train:
  budget: {cpu_time: 200ms}
  network: {width: 32, hidden: 32}
  selfplay: {simulations: 8}
variants: [{}, {training.reuse: 1, training.batch: 64}]
vary: {selfplay.opening_turns: [0, 2]}
ladder: {games: 2, simulations: 4, classic_depth: 1, player: {search: gumbel}}
)")
                        .result["variants"];
  ASSERT_EQ(rows.size(), 4U);
  EXPECT_TRUE(
      contains(rows.dump(), "training.reuse=1, training.batch=64, selfplay.opening_turns=2"));
  const Json trial = parse_json(text("s/trials/variant-4-seed-1/summary.json"), "summary");
  EXPECT_GE(trial["timing"]["cpu_seconds"], 0.2);
  EXPECT_TRUE(contains(refusal("kind: sweep\nvariants: [{}, {}]\n"), "listed twice"));
}

TEST_F(Sweep, EveryTrialIsCheckedBeforeAnyWork) {
  EXPECT_TRUE(contains(refusal("kind: sweep\nvary:\n  training.reuse: [1, -4]\n"),
                       "test.yaml:3: reuse: '-4' is out of range"));
  EXPECT_TRUE(contains(refusal("kind: sweep\nvary:\n  training.reus: [1, 2]\n"),
                       "nearest valid key is 'reuse'"));
  EXPECT_TRUE(
      contains(refusal("kind: sweep\nvary:\n  budget.time: [1m, 2m]\n"), "share their budget"));
  EXPECT_TRUE(
      contains(refusal("{kind: sweep, rules: standard, train: {rules: basic}}"), "they differ"));
}

}  // namespace
}  // namespace gipfel
