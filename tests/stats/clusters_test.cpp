#include "stats/clusters.h"

#include <gtest/gtest.h>

#include <vector>

#include "base/random.h"

namespace gipfel {
namespace {

TEST(Clusters, EqualOnesGiveStudentsIntervalForTheirMean) {
  // The shares have a standard deviation of 0.1, and t is 4.303 with two degrees of freedom.
  const Clusters clusters(std::vector<Proportion>{{0.4, 500}, {0.5, 500}, {0.6, 500}, {0.9, 0}});
  EXPECT_NEAR(clusters.effective_trials(), 0.25 / (0.01 / 3), 1e-9);
  EXPECT_NEAR(kZ95 * std::sqrt(0.25 / clusters.trials_for_interval(kZ95)),
              4.303 * 0.1 / std::sqrt(3), 1e-4);
}

TEST(Clusters, OneAloneIsOneTrial) {
  EXPECT_EQ(Clusters(std::vector<Proportion>{{0.7, 10'000}}).trials_for_interval(kZ95), 1);
}

TEST(Clusters, TheIntervalCoversThePlayersHabitsWhereWilsonsDoesNot) {
  constexpr int kPanels = 1000;
  Random random(1);
  int covered = 0;
  int covered_by_luck_alone = 0;
  for (int study = 0; study < kPanels; ++study) {
    std::vector<Proportion> players;
    Proportion all;
    for (const int games : {300, 300, 300, 200, 200, 100}) {
      const double habit = 0.2 * (random.uniform() - random.uniform());
      double wins = 0;
      for (int game = 0; game < games; ++game) wins += random.chance(0.55 + habit) ? 1 : 0;
      players.push_back({wins / games, static_cast<double>(games)});
      all = {all.share + wins / 1400, all.trials + games};
    }
    const auto covers = [&](double trials) {
      const Estimate rate = wilson_interval({all.share, trials});
      return rate.low <= 0.55 && 0.55 <= rate.high ? 1 : 0;
    };
    covered += covers(std::min(all.trials, Clusters(players).trials_for_interval(kZ95)));
    covered_by_luck_alone += covers(all.trials);
  }
  EXPECT_NEAR(covered, 0.95 * kPanels, 25);
  EXPECT_LT(covered_by_luck_alone, 0.65 * kPanels);
}

}  // namespace
}  // namespace gipfel
