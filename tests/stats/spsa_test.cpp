#include "stats/spsa.h"

#include "tests/stats/simulation.h"
#include "tests/support.h"

namespace gipfel {
namespace {

// This function peaks at 30, 0.8 and 12, where it is 0.
double hidden_elo(const std::vector<double>& values) {
  return -400 * (std::pow((values[0] - 30) / 100, 2) + std::pow(values[1] - 0.8, 2) +
                 std::pow((values[2] - 12) / 40, 2));
}

std::vector<double> tune(uint64_t seed) {
  constexpr int64_t kPairs = 20000;
  constexpr int64_t kBatch = 16;
  Spsa spsa({{0, 100, 5, 0.002, false}, {0, 1, 0.05, 0.002, false}, {0, 40, 2, 0.002, true}},
            {80, 0.3, 32}, kPairs);
  Random random(seed);
  for (int64_t first = 0; first < kPairs; first += kBatch) {
    std::vector<SpsaProbe> probes(kBatch);
    for (int64_t i = 0; i < kBatch; ++i) probes[i] = spsa.probe(first + i, random);
    for (int64_t i = 0; i < kBatch; ++i) {
      const double score = score_from_elo(hidden_elo(probes[i].plus) - hidden_elo(probes[i].minus));
      spsa.update(first + i, probes[i], play_pair(pair_chances(score), random) - 2);
    }
  }
  return spsa.values();
}

TEST(Spsa, FollowsFishtestsSchedule) {
  for (const int k : {1, 300, 1000}) {
    Spsa spsa({{-100, 100, 4, 0.01, false}}, {0}, 1000);
    Random random(k);
    const SpsaProbe probe = spsa.probe(k - 1, random);
    const double c = 4 * std::pow(1000.0 / k, 0.101);
    const double a = 0.01 * 4 * 4 * std::pow(1100.0 / (100 + k), 0.602);
    EXPECT_NEAR(probe.plus[0], c * probe.flips[0], 1e-4);
    EXPECT_EQ(probe.minus[0], -probe.plus[0]);
    spsa.update(k - 1, probe, -2);
    EXPECT_NEAR(spsa.values()[0], a / c * -2 * probe.flips[0], 1e-5);
  }
}

TEST(Spsa, IntegersRoundWithoutBias) {
  const Spsa spsa({{0, 10, 0.25, 0.002, true}}, {4.3}, 1);
  Random random(7);
  constexpr int kProbes = 10000;
  double sum = 0;
  double gap = 0;
  for (int i = 0; i < kProbes; ++i) {
    const SpsaProbe probe = spsa.probe(0, random);
    ASSERT_EQ(probe.plus[0], std::floor(probe.plus[0]));
    sum += probe.plus[0];
    gap += (probe.plus[0] - probe.minus[0]) * probe.flips[0];
  }
  EXPECT_NEAR(sum / kProbes, 4.3, 0.02);
  EXPECT_NEAR(gap / kProbes, 0.5, 0.02);
}

TEST(Spsa, StaysInRange) {
  Spsa spsa({{0, 1, 5, 1, false}, {0.5, 3.5, 5, 1, true}}, {9, 2}, 1);
  EXPECT_EQ(spsa.values()[0], 1);
  Random random(8);
  const SpsaProbe probe = spsa.probe(0, random);
  EXPECT_EQ(probe.plus[0] - probe.minus[0], probe.flips[0]);
  EXPECT_EQ(probe.plus[1] - probe.minus[1], 2 * probe.flips[1]);
  spsa.update(0, probe, -2 * probe.flips[0]);
  EXPECT_EQ(spsa.values()[0], 0);
}

TEST(Spsa, RefusesWhatCannotBeTuned) {
  const auto error_for = [](SpsaParameter parameter, const std::vector<double>& start, int pairs) {
    return error_of([&] { return Spsa({parameter}, start, pairs); });
  };
  EXPECT_TRUE(contains(error_for({0, 1, 1, 1, false}, {0}, 0), "at least one pair"));
  EXPECT_TRUE(contains(error_for({0, 1, 1, 1, false}, {}, 1), "start values"));
  EXPECT_TRUE(contains(error_for({0, 1, 0, 1, false}, {0}, 1), "c_end"));
  EXPECT_TRUE(contains(error_for({0.2, 0.8, 1, 1, true}, {0}, 1), "no value"));
}

TEST(Spsa, ClimbsANoisyObjective) {
  ASSERT_NEAR(hidden_elo({80, 0.3, 32}), -300, 1e-9);
  // Without noise, this schedule would end about 13 Elo short.
  for (uint64_t seed = 0; seed < 5; ++seed) {
    expect_rate(fmt::format("Elo below the best, seed {}", seed), -hidden_elo(tune(seed)), 0, 20);
  }
}

TEST(Spsa, GivesTheSameBitsOnEveryMachine) {
  Spsa spsa({{0, 100, 5, 0.002, false}}, {50}, 100);
  Random random(9);
  for (int pair = 0; pair < 100; ++pair) spsa.update(pair, spsa.probe(pair, random), pair % 5 - 2);
  EXPECT_EQ(std::bit_cast<uint64_t>(spsa.values()[0]), 4632267358847625457U);
}

}  // namespace
}  // namespace gipfel
