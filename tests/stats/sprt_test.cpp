#include "stats/sprt.h"

#include <numbers>
#include <vector>

#include "base/error.h"
#include "tests/stats/simulation.h"

namespace gipfel {
namespace {

double normalised_elo(const std::array<double, 5>& chances) {
  double mean = 0;
  double square = 0;
  for (size_t bin = 0; bin < chances.size(); ++bin) {
    mean += chances[bin] * bin_score(bin);
    square += chances[bin] * bin_score(bin) * bin_score(bin);
  }
  return (mean - 0.5) / std::sqrt(2 * (square - mean * mean)) * 800 / std::numbers::ln10;
}

SprtVerdict run_test(const std::array<double, 5>& chances, const SprtBounds& bounds, int max_pairs,
                     Random& random) {
  Pentanomial result;
  SprtVerdict verdict = SprtVerdict::kUndecided;
  while (verdict == SprtVerdict::kUndecided && result.pairs() < max_pairs) {
    result.add(play_pair(chances, random));
    verdict = sprt_verdict(log_likelihood_ratio(result, bounds.elo0, bounds.elo1), bounds);
  }
  return verdict;
}

// Returns every result with 1 to `max_pairs` pairs.
std::vector<Pentanomial> short_matches(int max_pairs) {
  std::vector<Pentanomial> results(1);
  for (size_t bin = 0; bin < 5; ++bin) {
    for (size_t i = 0; i < results.size(); ++i) {
      Pentanomial longer = results[i];
      ++longer.bins[bin];
      if (longer.pairs() <= max_pairs) results.push_back(longer);
    }
  }
  results.erase(results.begin());
  return results;
}

TEST(Sprt, ReproducesFishtest) {
  EXPECT_NEAR(log_likelihood_ratio({{365, 16618, 36229, 16974, 390}}, 0, 2), 2.2504, 1e-4);
  EXPECT_NEAR(log_likelihood_ratio({{127, 4883, 10712, 5150, 104}}, -1.75, 0.25), 3.0102, 1e-4);
  EXPECT_NEAR(log_likelihood_ratio({{10, 40, 100, 55, 15}}, 0, 10), 0.8969, 1e-4);
  EXPECT_NEAR(log_likelihood_ratio({{0, 0, 0, 0, 5550}}, 0, 5), 111.80, 1e-2);
}

TEST(Sprt, StopsAtWaldsBounds) {
  const SprtBounds bounds{0, 5, 0.05, 0.05};
  EXPECT_NEAR(sprt_upper(bounds), 2.944, 1e-3);
  EXPECT_NEAR(sprt_lower(bounds), -2.944, 1e-3);
  EXPECT_EQ(sprt_verdict(2.95, bounds), SprtVerdict::kAcceptedH1);
  EXPECT_EQ(sprt_verdict(2.94, bounds), SprtVerdict::kUndecided);
  EXPECT_EQ(sprt_verdict(-2.95, bounds), SprtVerdict::kAcceptedH0);
  EXPECT_NEAR(sprt_upper({0, 5, 0.01, 0.2}), std::log(80), 1e-12);
  EXPECT_NEAR(sprt_lower({0, 5, 0.01, 0.2}), std::log(0.2 / 0.99), 1e-12);
}

TEST(Sprt, NoFirstEightPairsCanStopIt) {
  EXPECT_EQ(log_likelihood_ratio({}, 0, 5), 0);
  for (const Pentanomial& result : short_matches(8)) {
    for (const double elo1 : {2, 10, 50}) {
      ASSERT_LT(std::abs(log_likelihood_ratio(result, 0, elo1)), 2)
          << testing::PrintToString(result.bins);
    }
  }
}

TEST(Sprt, SwappingThePlayersNegatesTheRatioAtAnyBounds) {
  for (const Pentanomial& few : short_matches(4)) {
    for (const int64_t scale : {1, 1000}) {
      Pentanomial result;
      Pentanomial swapped;
      for (size_t bin = 0; bin < 5; ++bin) {
        result.bins[bin] = swapped.bins[4 - bin] = few.bins[bin] * scale;
      }
      for (const double elo : {1, 20, 200, 1000}) {
        ASSERT_NEAR(log_likelihood_ratio(result, 0, elo), -log_likelihood_ratio(swapped, -elo, 0),
                    1e-3)
            << testing::PrintToString(result.bins) << " at " << elo;
      }
    }
  }
}

TEST(Sprt, KeepsBothErrorRates) {
  struct Case {
    std::string name;
    double score1;
    PairStyle style;
    double beta;
  };
  const std::vector<Case> cases{{"independent games", 0.58, {}, 0.05},
                                {"openings decide", 0.545, {.split = 0.7}, 0.05},
                                {"games repeat", 0.6, {.repeated = 0.7, .drawn = 0.2}, 0.05},
                                {"wide bounds", 0.75, {}, 0.05},
                                {"beta 0.2", 0.58, {}, 0.2}};
  constexpr int kTests = 1000;
  Random random(2);
  for (const auto& [name, score1, style, beta] : cases) {
    const auto under_h0 = pair_chances(0.5, style);
    const auto under_h1 = pair_chances(score1, style);
    const SprtBounds bounds{0, normalised_elo(under_h1), 0.05, beta};
    double false_h1 = 0;
    double false_h0 = 0;
    for (int test = 0; test < kTests; ++test) {
      false_h1 += run_test(under_h0, bounds, 10000, random) != SprtVerdict::kAcceptedH0;
      false_h0 += run_test(under_h1, bounds, 10000, random) != SprtVerdict::kAcceptedH1;
    }
    const std::string label = fmt::format("{}, 0 against {}", name, std::lround(bounds.elo1));
    expect_rate(label + ", false H1", false_h1 / kTests, 0.02, 0.065);
    expect_rate(label + ", false H0", false_h0 / kTests, 0.4 * beta, beta + 0.015);
  }
}

}  // namespace
}  // namespace gipfel
