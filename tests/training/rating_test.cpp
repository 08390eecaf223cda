#include "tests/runs.h"
#include "training/checkpoint.h"
#include "training/health.h"

namespace gipfel {
namespace {

// Rates snapshots of those true strengths as a run does, with simulated games.
RatingHistory simulated(const std::vector<double>& elos, int pairs, int legs = 2,
                        uint64_t seed = 1) {
  RatingHistory history;
  history.snapshots.emplace_back();
  Random random(seed);
  for (int latest = 1; latest < std::ssize(elos); ++latest) {
    history.snapshots.push_back({latest, latest, 0});
    for (int leg = 0; leg < legs; ++leg) {
      const auto rival = leg < 2 ? history.next_rival({}) : history.recent_rival({});
      RatingMatch match{latest, rival.value_or(0), {}, 1};
      const double score = 1 / (1 + std::pow(10, (elos[match.rival] - elos[latest]) / 400));
      for (int pair = 0; pair < pairs; ++pair)
        match.result.add((random.chance(score) ? 2 : 0) + (random.chance(score) ? 2 : 0));
      history.matches.push_back(match);
    }
  }
  return history;
}

TEST(RatingHistory, MeasuresAGainOfThousandsThroughItsSnapshots) {
  const Estimate gain =
      simulated({0, 400, 800, 1200, 1600, 2000, 2300, 2500, 2600, 2650}, 100).gains().back();
  EXPECT_LT(gain.low, 2650);
  EXPECT_GT(gain.high, 2650);
  EXPECT_LT(gain.high - gain.low, 400);
}

TEST(RatingHistory, MeasuresASmallChangeAgainstTheStartItself) {
  const RatingHistory history = simulated({0, -5, 0, -10, -20}, 2000);
  for (const RatingMatch& match : history.matches) EXPECT_EQ(match.rival, 0);
  EXPECT_NEAR(history.gains().back().value, -20, 10);
  EXPECT_TRUE(contains(history.verdict_text(true), "is weaker than its start: -"));
  EXPECT_TRUE(
      contains(simulated({0, 0}, 50).verdict_text(true), "shows no difference from its start: "));
  EXPECT_TRUE(
      contains(simulated({0, 200}, 50).verdict_text(true), "is stronger than its start: +"));
  EXPECT_EQ(history.next_rival({0}), 1);
}

TEST(RatingHistory, InterimLooksAtARunThatDoesNotMoveSeldomGiveAVerdict) {
  int verdicts = 0;
  for (uint64_t seed = 0; seed < 400; ++seed) {
    const auto text = simulated({0, 0}, seed % 2 == 0 ? 3 : 20, 2, seed).verdict_text(false);
    verdicts += contains(text, "is not yet shown to differ from its start") ? 0 : 1;
  }
  EXPECT_LE(verdicts, 2);
  const RatingHistory climb = simulated({0, 300, 600, 900, 1200, 1500, 1800, 2100, 2400, 2700}, 9);
  EXPECT_TRUE(contains(climb.verdict_text(false), "is stronger than its start"));
  EXPECT_TRUE(contains(simulated({0, 300}, 50).verdict_text(false), "is stronger than its start"));
}

TEST(RatingHistory, ARecentSnapshotShowsWhetherALongClimbGoesOn) {
  TrainProgress progress;
  progress.finished_budget = "1h";
  progress.rating = simulated({0, 700, 1400, 2100, 2300, 2400, 2450, 2480}, 300, 4);
  const RecentGain gain = progress.rating.recent_gain().value_or(RecentGain());
  EXPECT_EQ(gain.since_games, 4);
  EXPECT_NEAR(gain.elo.value, 180, 30);
  EXPECT_LT(gain.elo.high - gain.elo.low, 50);
  EXPECT_TRUE(contains(trend_text({}, progress), "It is still improving: +"));
  EXPECT_TRUE(problems_of({}, progress).empty());

  progress.rating = simulated({0, 700, 1400, 2100, 2300, 2300, 2300, 2295}, 300, 4);
  ASSERT_EQ(problems_of({}, progress).size(), 1U);
  EXPECT_EQ(problems_of({}, progress).front().name, "stall");
  progress.rating = simulated({0, 700, 1400, 2100, 2300, 2300, 2200, 2100}, 300, 4);
  EXPECT_EQ(problems_of({}, progress).at(0).name, "decline");
  progress.rating = simulated({0, 700, 1400, 2100, 2300, 2300, 2300, 2295}, 5, 4);
  EXPECT_TRUE(contains(trend_text({}, progress), "too few to tell"));
}

TEST(Health, NamesNoStallBeforeTheRateHasFallen) {
  TrainSettings paused;
  paused.budget.pause_at = 0.5;
  TrainProgress progress;
  progress.rating = simulated({0, 700, 1400, 2100, 2300, 2300, 2300, 2295}, 300, 4);
  const auto is_told_to_resume = [&](const TrainSettings& settings) {
    return problems_of(settings, progress).empty() &&
           contains(trend_text(settings, progress), "let the rate fall");
  };
  EXPECT_TRUE(is_told_to_resume({})) << "It was stopped.";
  progress.finished_budget = "1h";
  EXPECT_TRUE(is_told_to_resume(paused));
  EXPECT_EQ(trend_text({}, progress), "");
  progress.rating = simulated({0, 700, 1400, 2100, 2300, 2300, 2200, 2100}, 300, 4);
  EXPECT_EQ(problems_of(paused, progress).at(0).name, "decline");
  EXPECT_EQ(trend_text(paused, progress), "");
}

TEST(Health, NamesDeadUnits) {
  TrainProgress progress;
  progress.live_share = 0.95;
  EXPECT_TRUE(problems_of({}, progress).empty());
  progress.live_share = 0.3;
  EXPECT_TRUE(contains(problems_of({}, progress).at(0).text, "dead units: 70% of one layer"));
}

using Rating = Runs;

constexpr auto kShort = R"(
kind: train
budget: {games: 40}
network: {width: 32, hidden: 32}
round_games: 10
selfplay: {simulations: 4}
training: {batch: 64, window: {min_samples: 100}}
matches: {count: 2, rating_games: 4, rating_simulations: 2, final_games: 2, simulations: 2}
)";

// With one snapshot, every game is against the start, and no chain widens the interval.
TEST_F(Rating, ARunThatHarmsItsModelSaysSoFirst) {
  const Outcome found = run(
      "r", kShort,
      {"start_from=default", "network={}", "training.learning_rate=0.05", "training.warmup_steps=0",
       "selfplay.simulations=32", "matches={count: 1, rating_share: 1, rating_games: 20}"});
  EXPECT_TRUE(contains(found.answer, "from 40 games, and is weaker than its start: -"));
  EXPECT_LT(found.result["rating"]["gain"]["high"], 0);
  EXPECT_EQ(found.result["strength"]["classic_depth"], 3);
  EXPECT_EQ(events("r", "strength").size(), 1U);
  for (const char* title : {"Elo by games", "Elo by processor time"})
    EXPECT_TRUE(contains(text("r/report.html"), title));
  for (const auto& [board, tag] :
       {std::pair{"r/tensorboard", "rating/elo/low"},
        {"r/tensorboard/by_cpu_seconds", "rating_by_cpu_seconds/elo/high"}}) {
    const auto files = files_in(folder / board, fmt::format(".{}", getpid()));
    EXPECT_NE(read_file(files.at(0), 1 << 20).find(tag), std::string::npos) << tag;
  }
}

TEST_F(Rating, AResumedRunKeepsItsHistoryAndDoesWithoutLostSnapshots) {
  const Json first = run("r", kShort).result["rating"];
  const std::string start = text("r/start.safetensors");
  remove_all(folder / "r/snapshots");
  const Json second = run("r", kShort, {"budget.games=60"}).result["rating"];
  ASSERT_GT(second["snapshots"].size(), first["snapshots"].size());
  for (size_t i = 0; i < first["snapshots"].size(); ++i)
    EXPECT_EQ(second["snapshots"][i]["steps"], first["snapshots"][i]["steps"]);
  EXPECT_GT(second["games"], first["games"]);
  EXPECT_EQ(events("r", "rating").size(), second["snapshots"].size() - 1);
  EXPECT_TRUE(text("r/start.safetensors") == start);

  remove(folder / "r/start.safetensors");
  remove_all(folder / "r/snapshots");
  EXPECT_EQ(run("r", kShort, {"budget.games=70"}).result["games"], 70);
  EXPECT_TRUE(contains(text("r/summary.json"), "It plays no more rating games"));
}

TEST_F(Rating, ANamedOpponentIsTheAnchor) {
  const Outcome found =
      run("r", kShort, {"matches.opponent={type: classic, depth: 3}", "matches.rating_games=12"});
  const Json& rating = found.result["rating"];
  EXPECT_EQ(rating["anchor"], "classic depth 3");
  EXPECT_LT(rating["snapshots"][0]["elo"]["value"], -100);
  EXPECT_TRUE(contains(found.answer, "its start: "));
  EXPECT_TRUE(contains(found.answer, "simulations, and -"));
  EXPECT_EQ(run("r", kShort, {"matches.opponent={}", "budget.games=50"}).result["rating"]["anchor"],
            "its start");
}

TEST_F(Rating, GamesThatAnswerAnotherQuestionAreNotPooled) {
  const auto games = [&](const std::vector<std::string>& assignments) {
    const std::string yaml =
        "{kind: train, start_from: $MODEL, selfplay: {simulations: 2}, matches: {count: 1, "
        "rating_games: 2, rating_share: 1, rating_simulations: 2, final_games: 0}}";
    return run("r", yaml, assignments).result["rating"]["snapshots"].size();
  };
  EXPECT_EQ(games({"budget.games=2"}), 2U);
  EXPECT_EQ(games({"budget.games=4", "matches.opponent=random"}), 3U);
  EXPECT_EQ(games({"budget.games=6", "matches.opponent={type: random, name: x}"}), 4U);
  EXPECT_FALSE(contains(output.str(), "no longer count"));
  EXPECT_EQ(games({"budget.games=8", "matches.rating_simulations=3"}), 2U);
  EXPECT_EQ(games({"budget.games=10", "matches.rating_simulations=3", "rules=basic"}), 2U);
  save_model(folder / "r/start.safetensors", lively_model(kSmallLine, 2));
  games({"budget.games=12", "matches.rating_simulations=3", "rules=basic"});
  EXPECT_TRUE(contains(output.str(), "start.safetensors: it has changed"));
}

TEST_F(Rating, ARunWithNoMatchesKeepsItsStartsOtherRulesWithoutThatFile) {
  const std::string yaml =
      "{kind: train, start_from: default, rules: basic, selfplay: {simulations: 2}, matches: "
      "{count: 0}}";
  run("r", yaml, {"budget.games=2"});
  remove(folder / "r/start.safetensors");  // 0.2.0 did not write it.
  run("r", yaml, {"budget.games=4"});
  EXPECT_EQ(std::ranges::count(load_model(folder / "r/model.safetensors").rules, "standard"), 1);
}

TEST_F(Rating, AnOpponentWhoseFileHasChangedIsRefused) {
  const std::string opponent = fmt::format("matches.opponent={{simulations: 2, model: {}}}",
                                           in_yaml(folder / "small.safetensors"));
  run("r", kShort, {opponent});
  save_model(folder / "small.safetensors", lively_model(kSmallLine, 2));
  EXPECT_TRUE(contains(error_of([&] { run("r", kShort, {opponent, "budget.games=50"}); }),
                       "matches.opponent: its model file has changed"));
}

TEST_F(Rating, ItsShareOfTheTimeLimitsItsGames) {
  const Json rating =
      run("r", kShort,
          {"matches.count=1", "matches.rating_games=100000", "matches.rating_share=0.001"})
          .result["rating"];
  EXPECT_EQ(rating["snapshots"].size(), 2U);
  EXPECT_LT(rating["games"], 100);
}

TEST_F(Rating, ARunThatHasOverspentOnRatingsPlaysOnlyTheLast) {
  const auto later_ratings = [&](const std::string& name, double seconds) {
    const size_t before = run(name, kShort).result["rating"]["snapshots"].size();
    Checkpoint saved = load_checkpoint(folder / name / kCheckpointFile);
    Json progress = Json::parse(saved.progress);
    progress["rating"]["matches"].at(0)["seconds"] = seconds;
    saved.progress = progress.dump();
    save_checkpoint(folder / name / kCheckpointFile, saved);
    const Outcome more = run(name, kShort, {"budget.games=100", "matches.count=10"});
    return more.result["rating"]["snapshots"].size() - before;
  };
  EXPECT_GT(later_ratings("quick", 0), 1U);
  EXPECT_EQ(later_ratings("slow", 3600), 1U);
}

}  // namespace
}  // namespace gipfel
