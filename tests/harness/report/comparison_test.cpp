#include "harness/report/comparison.h"

#include "tests/runs.h"

namespace gipfel {
namespace {

using Rows = std::vector<std::vector<std::string>>;

TEST(Comparison, ShowsOnlyWhatDiffersAndPoolsSeeds) {
  Comparison comparison;
  for (const auto& [name, yaml] :
       {std::pair{"a1", "{kind: train, seed: 1, training: {batch: 64, reuse: 4}}"},
        {"b", "{kind: train, seed: 1, training: {batch: 32, reuse: 4}}"},
        {"a2", "{kind: train, seed: 2, training: {batch: 64, reuse: 4}}"},
        {"m", "{kind: match, seed: 5, games: 8}"}})
    comparison.add(name, parse_yaml(yaml, name));
  EXPECT_EQ(comparison.setting_name(2), "a1, a2 (2 seeds)");
  EXPECT_EQ(comparison.setting_name(1), "b");
  EXPECT_EQ(comparison.differences().rows, (Rows{{"seed", "1, 2", "1", "5"},
                                                 {"kind", "train", "train", "match"},
                                                 {"training.batch", "64", "32", "–"}}));
}

TEST(Comparison, SeedsBecomeABandWhereAllOfThemAre) {
  LineChart chart{.series = {{"a", {{0, 0}, {4, 8}}}, {"b", {{0, 1}}}, {"a", {{1, 4}, {9, 4}}}}};
  merge_repeats(chart);
  ASSERT_EQ(chart.series.size(), 2U);
  std::vector<std::array<double, 4>> band;
  for (const auto [x, y, low, high] : chart.series[0].points) band.push_back({x, y, low, high});
  EXPECT_EQ(band, (decltype(band){{1, 3, 2, 4}, {4, 6, 4, 8}}));
  EXPECT_FALSE(chart.series[1].is_band);
}

TEST_F(Runs, AReportPlotsAgainstTheAxisThatIsAskedFor) {
  const auto* const yaml =
      "{kind: selfplay, model: $MODEL, games: 9, shard_games: 3, selfplay: {simulations: 2}}";
  run("a", yaml);
  run("b", yaml, {"seed=2"});
  for (const auto& [axis, label] : {std::pair{"games", "Games"},
                                    {"samples", "Samples"},
                                    {"cpu_time", "Processor time (minutes)"}}) {
    const std::string page = report_html({folder / "a", folder / "b"}, axis);
    EXPECT_TRUE(contains(page, fmt::format("'x-label'>{}<", label)));
    EXPECT_TRUE(contains(page, "a, b (2 seeds)"));
    EXPECT_FALSE(contains(page, "shard_games"));
    EXPECT_FALSE(contains(page, "no rounds"));
  }
  run("m", "{kind: match, games: 2}");
  EXPECT_TRUE(contains(report_html({folder / "m"}, "samples"), "no rounds"));
}

TEST_F(Runs, ALiveRunShowsItsProgressLongBeforeItsCheckpoint) {
  std::jthread runner([&] {
    run("r", "{kind: match, games: 1e8, players: [random, random], checkpoint_every: 1h}", {}, 1);
  });
  while (!exists(folder / "r/report.html")) std::this_thread::yield();
  EXPECT_TRUE(is_live(folder / "r"));
  EXPECT_TRUE(contains(text("r/report.html"), "http-equiv='refresh'"));
  const Json first = read_summary(folder / "r").result["games"];
  while (read_summary(folder / "r").result["games"] == first) std::this_thread::yield();
  stop = true;
  runner.join();
  EXPECT_FALSE(is_live(folder / "r"));
  EXPECT_FALSE(contains(text("r/report.html"), "http-equiv='refresh'"));
}

}  // namespace
}  // namespace gipfel
