#include "experiments/sweep/standings.h"
#include "harness/report/report.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

constexpr auto kSmallSweep = R"(
kind: sweep
rules: basic
seeds: 1
train:
  budget: {games: 4}
  network: {width: 32, hidden: 32}
  round_games: 2
  selfplay: {simulations: 2}
  training: {batch: 64, reuse: 0.5, learning_rate: 1e-7, window: {min_samples: 10}}
vary: {training.td_lambda: [0.5, 0.9]}
ladder: {games: 2, simulations: 2, classic_depth: 1}
drop_margin: 10000
)";

class SweepGrows : public Runs {
 protected:
  Outcome sweep(const std::vector<std::string>& changes) {
    return run("s", kSmallSweep, changes, 1);
  }
  Summary part(const std::string& name) const { return read_summary(folder / "s" / name); }

  static Json numbered(const Outcome& found, int number) {
    const Json& rows = found.result["variants"];
    return *std::ranges::find_if(rows, [&](const Json& row) { return row["number"] == number; });
  }
};

TEST_F(SweepGrows, ByVariantsAndGamesAndKeepsItsTrials) {
  sweep({});
  const auto kept = contents("s/trials/variant-2-seed-1");

  // The new variant is listed between the others, and they keep their numbers.
  const std::string three = "vary.training.td_lambda=[0.5, 0.7, 0.9]";
  const Outcome wider = sweep({three});
  ASSERT_EQ(wider.result["variants"].size(), 3U);
  EXPECT_EQ(numbered(wider, 2)["variant"], "training.td_lambda=0.9");
  EXPECT_EQ(numbered(wider, 3)["variant"], "training.td_lambda=0.7");
  EXPECT_TRUE(contains(text("s/trials/variant-3-seed-1/config.yaml"), "td_lambda: 0.7"));
  EXPECT_TRUE(contains(text("s/trials/variant-3-seed-1/changes.txt"), "from 0.5 to 1"));
  EXPECT_EQ(wider.paths.at("ladder"), "ladder-2-2");

  const Outcome surer = sweep({three, "ladder.games=4"});
  EXPECT_EQ(surer.paths.at("ladder"), "ladder-2-2");
  EXPECT_EQ(part("ladder-2-2").result["ratings"][0]["games"], 3 * 4);
  EXPECT_EQ(sweep({three, "ladder.games=4"}).result, surer.result);
  EXPECT_TRUE(contents("s/trials/variant-2-seed-1") == kept);
}

TEST_F(SweepGrows, BySeedsAcrossAStopAndADroppedVariantStaysDropped) {
  sweep({});
  Json state = read_state_file(folder / "s/state.json");
  state["standings"][0].update({{"dropped", true}, {"stage", 1}, {"ladder", 2}});
  write_state_file(folder / "s/state.json", state);

  stop = true;
  EXPECT_TRUE(contains(sweep({"seeds=2"}).answer, "Without the newly added trials"));
  stop = false;
  const Outcome found = sweep({"seeds=2"});
  EXPECT_FALSE(contains(found.answer, "Before"));
  EXPECT_EQ(numbered(found, 1)["dropped"], true);
  for (const int number : {1, 2}) {
    EXPECT_EQ(numbered(found, number)["seeds"].size(), 2U);
    EXPECT_EQ(part(fmt::format("trials/variant-{}-seed-2", number)).result["games"], 2 * number);
  }
}

TEST_F(SweepGrows, ButNeverShrinks) {
  sweep({"stages=1", "seeds=2", "ladder.games=4"});
  const auto before = contents("s");
  for (const auto& [change, message] :
       {std::pair{"seeds=1", "has 2 seeds, and can only grow"},
        {"ladder.games=2", "has ladder.games = 4"},
        {"vary.training.td_lambda=[0.5, 0.6, 0.7]", "the variant [training.td_lambda=0.9]"},
        {"ladder.simulations=3", "cannot change"}}) {
    const std::vector<std::string> changes{"stages=1", "seeds=2", "ladder.games=4", change};
    EXPECT_TRUE(contains(error_of([&] { sweep(changes); }), message));
  }
  EXPECT_TRUE(contents("s") == before);
}

using SweepReport = SweepGrows;

// So few replays make no step, so each model is exactly its start, and splits every pair with it.
TEST_F(SweepReport, NamesNoBestIfNothingWasLearned) {
  const Outcome found = sweep({"stages=1", "ladder.games=40", "train.budget.games=1",
                               "train.selfplay.max_turns=25", "train.training.reuse=0.01"});
  ASSERT_EQ(part("trials/variant-1-seed-1").result["steps"], 0);
  EXPECT_TRUE(found.answer.starts_with("No variant is the best")) << found.answer;
  EXPECT_NEAR(found.result["gain_over_start"]["value"], 0, 1e-6);
}

TEST_F(SweepReport, HasCurvesBySettingAndLinksToTheTrials) {
  sweep({"stages=1"});
  const std::string page = text("s/report.html");
  const size_t curves = page.find("Value error");
  ASSERT_NE(curves, std::string::npos);
  EXPECT_TRUE(contains(page.substr(curves, page.find("Policy regret") - curves),
                       "</svg>training.td_lambda=0.9</span>"));
  EXPECT_FALSE(contains(page, "Value loss"));
  EXPECT_TRUE(contains(page, "href='trials/variant-2-seed-1/report.html'"));
  std::filesystem::rename(folder / "s", folder / "a #1");
  EXPECT_TRUE(contains(report_html({folder / "a #1"}), "/a%20%231/trials/variant-2-seed-1/"));
}

TEST_F(SweepReport, ItsBarsAreTheIntervalsOfItsAnswer) {
  std::vector<Standing> standings{{{100, 120}, 1}, {{0, 20}, 1}};
  standings[0].gain_over_start = Estimate{300, 1, 600};
  const auto variants = make_grid(parse_yaml("{n: [1, 2]}", "vary"), "");
  const auto found = std::make_shared<SweepFindings>(sweep_findings(variants, standings, 1, 1));
  // Student's t is 4.30 at two degrees of freedom, and the seeds spread by 14.1.
  EXPECT_TRUE(contains(found->answer, "[n=1], ahead of [n=2] by 100 Elo (+39 to +161)"));
  folder.write("config.yaml", "kind: sweep");
  Summary summary;
  summary.timing = Json::object();
  const IntervalRow bar = Report({{folder.path(), summary, found}}).page.intervals.at(0).rows.at(1);
  EXPECT_NEAR(bar.low, -161, 0.5);
  EXPECT_NEAR(bar.high, -39, 0.5);
  EXPECT_EQ(bar.marks, (std::vector<double>{-110, -90}));
}

}  // namespace
}  // namespace gipfel
