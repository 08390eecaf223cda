#include "stats/pairs.h"

#include <vector>

#include "tests/stats/simulation.h"
#include "tests/support.h"

namespace gipfel {
namespace {

TEST(Pairs, CountsHalfPoints) {
  Pentanomial result;
  EXPECT_EQ(result.score(), 0.5);
  for (const int half_points : {4, 4, 2, 1}) result.add(half_points);
  EXPECT_EQ(result.pairs(), 4);
  EXPECT_EQ(result.score(), 11.0 / 16);
  EXPECT_TRUE(contains(error_of([&] { result.add(5); }), "not 5"));
  EXPECT_TRUE(contains(error_of([&] { result.add(-1); }), "not -1"));
}

TEST(Pairs, EloIsLogistic) {
  EXPECT_EQ(elo_from_score(0.5), 0);
  EXPECT_NEAR(elo_from_score(10.0 / 11), 400, 1e-9);
  EXPECT_NEAR(elo_from_score(0.25), -190.85, 0.01);
  EXPECT_NEAR(elo_from_score(1), 4800, 1e-6);
  EXPECT_NEAR(elo_from_score(0), -4800, 1e-6);
}

TEST(Pairs, ALongMatchGetsTheNormalInterval) {
  // The pairs have a mean of 1/2 and a variance of 3/40.
  const Estimate score = score_estimate({{1000, 2000, 4000, 2000, 1000}});
  EXPECT_NEAR(score.high, 0.5 + 1.96 * std::sqrt(0.075 / 10000), 1e-5);
  EXPECT_NEAR(score.low, 1 - score.high, 1e-12);
}

TEST(Pairs, MatchesWithoutVarianceStillGetAnInterval) {
  for (const int64_t pairs : {0, 1, 2, 10, 1000, 100'000'000}) {
    for (size_t bin = 0; bin < 5; ++bin) {
      SCOPED_TRACE(fmt::format("{} pairs in bin {}", pairs, bin));
      Pentanomial result;
      result.bins[bin] = pairs;
      expect_finite_and_open(score_estimate(result));
      expect_finite_and_open(elo_estimate(result));
      EXPECT_EQ(covers(elo_estimate(result), 0), pairs <= 2 || bin == 2);
    }
  }
}

TEST(Pairs, ASweepRanksAboveANearSweepAndBelowALongerOne) {
  const Estimate sweep = elo_estimate({{0, 0, 0, 0, 10}});
  EXPECT_GT(sweep.value, elo_estimate({{0, 0, 0, 1, 9}}).value);
  EXPECT_LT(sweep.value, elo_estimate({{0, 0, 0, 0, 20}}).value);
  EXPECT_NEAR(sweep.low, -elo_estimate({{10, 0, 0, 0, 0}}).high, 1e-6);
}

TEST(Pairs, IntervalsCoverTheTruth) {
  struct Case {
    std::string name;
    int pairs;
    double score;
    PairStyle style;
  };
  const std::vector<Case> cases{
      {"even", 200, 0.5, {}},
      {"with draws", 200, 0.55, {.drawn = 0.4}},
      {"openings decide", 200, 0.55, {.split = 0.7}},
      {"games repeat", 200, 0.55, {.repeated = 0.7}},
      {"90%", 100, 0.9, {}},
      {"97%", 100, 0.97, {}},
      {"small", 10, 0.55, {}},
      {"small, 90%", 10, 0.9, {}},
      {"small, openings decide", 10, 0.55, {.split = 0.7}},
      {"small, games repeat", 10, 0.55, {.repeated = 0.7}},
  };
  constexpr int kMatches = 10000;
  Random random(1);
  for (const auto& [name, pairs, score, style] : cases) {
    double scores_covered = 0;
    double elos_covered = 0;
    for (int match = 0; match < kMatches; ++match) {
      const Pentanomial result = play_match(pair_chances(score, style), pairs, random);
      scores_covered += covers(score_estimate(result), score);
      elos_covered += covers(elo_estimate(result), elo_from_score(score));
    }
    // Ten pairs have too few possible results for any interval to hit 95% closely.
    const double slack = pairs == 10 ? 0.045 : 0.02;
    expect_rate(name + ", score", scores_covered / kMatches, 0.95 - slack, 0.95 + slack);
    expect_rate(name + ", Elo", elos_covered / kMatches, 0.95 - slack, 0.95 + slack);
  }
}

}  // namespace
}  // namespace gipfel
