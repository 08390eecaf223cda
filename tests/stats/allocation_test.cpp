#include "stats/allocation.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "stats/fairness.h"
#include "tests/stats/simulation.h"

namespace gipfel {
namespace {

constexpr double kMargin = 0.02;
constexpr int kStudies = 1000;

// Plays 64 games at once, one to a bit. Their chance is built up from the rate's last binary digit.
int64_t wins_in(int64_t games, double rate, Random& random) {
  const auto digits = static_cast<unsigned>(std::lround(rate * 4096));
  int64_t wins = 0;
  for (; games > 0; games -= 64) {
    uint64_t won = 0;
    for (int digit = 0; digit < 12; ++digit)
      won = (digits >> digit & 1) != 0 ? won | random.next() : won & random.next();
    wins += std::popcount(games < 64 ? won >> (64 - games) : won);
  }
  return wins;
}

void play(Candidate& candidate, int64_t games, double rate, Random& random) {
  const double wins = candidate.wins.share * candidate.wins.trials +
                      static_cast<double>(wins_in(games, rate, random));
  candidate.games += games;
  candidate.wins.trials = static_cast<double>(candidate.games);
  candidate.wins.share = wins / candidate.wins.trials;
}

struct Study {
  std::vector<double> rates;
  Goal goal = Goal::kFairest;

  static int size_of(size_t candidate) { return static_cast<int>(candidate / 3); }
  double distance(size_t candidate) const { return std::abs(rates[candidate] - 0.5); }

  // Returns the winner, and the games that the search took.
  Allocation solve(Random& random) const {
    std::vector<Candidate> all(rates.size());
    for (size_t i = 0; i < all.size(); ++i) all[i].size = size_of(i);
    for (int64_t spent = 0;;) {
      const auto [next, games] = allocate_games(all, goal, kMargin, trials_to_judge(kMargin));
      if (games == 0) return {next, spent};
      play(all[next], games, rates[next], random);
      spent += games;
    }
  }

  size_t by_grid(int64_t games, Random& random) const {
    std::vector<std::pair<int, double>> ranks;
    for (size_t i = 0; i < rates.size(); ++i) {
      Candidate each;
      play(each, games, rates[i], random);
      const double seen = std::abs(each.wins.share - 0.5);
      ranks.emplace_back(goal == Goal::kSmallestChange && seen <= kMargin / 2 ? size_of(i) : 99,
                         seen);
    }
    return std::ranges::min_element(ranks) - ranks.begin();
  }

  // An answer is right if it is fair and no smaller change clearly is, or if it is within half the
  // margin of the best.
  bool is_right(size_t answer) const {
    double least = 1;
    for (size_t i = 0; i < rates.size(); ++i) {
      if (goal == Goal::kSmallestChange && distance(i) <= kMargin / 2)
        return distance(answer) <= kMargin && size_of(answer) <= size_of(i);
      least = std::min(least, distance(i));
    }
    return distance(answer) <= std::max(least + kMargin / 2, goal == Goal::kFairest ? 0 : kMargin);
  }
};

void expect_a_third_of_the_games(const std::string& name, Study (*draw)(Random&)) {
  const int64_t full = trials_to_judge(kMargin);
  Random random(1);
  double share = 0;
  double right = 0;
  double grid_right = 0;
  double covered = 0;
  for (int i = 0; i < kStudies; ++i) {
    const Study study = draw(random);
    const auto [winner, games] = study.solve(random);
    Candidate fresh;
    play(fresh, full, study.rates[winner], random);
    share +=
        static_cast<double>(games + full) / static_cast<double>(full * std::ssize(study.rates));
    right += study.is_right(winner) ? 1 : 0;
    grid_right += study.is_right(study.by_grid(full, random)) ? 1 : 0;
    covered += covers(wilson_interval(fresh.wins), study.rates[winner]) ? 1 : 0;
  }
  expect_rate(name + ", share of the grid's games", share / kStudies, 0, 1.0 / 3);
  expect_rate(name + ", right by the grid", grid_right / kStudies, 0.85, 1);
  expect_rate(name + ", right", right / kStudies, grid_right / kStudies - 0.025, 1);
  expect_rate(name + ", covered", covered / kStudies, 0.93, 0.97);
}

Study variants(Random& random, Goal goal) {
  Study study{std::vector<double>(24), goal};
  for (double& rate : study.rates) rate = 0.35 + 0.3 * random.uniform();
  return study;
}

TEST(Allocation, FindsAHandicap) {
  expect_a_third_of_the_games("9 handicaps", [](Random& random) {
    const double gap = 700 * random.uniform();
    const double piece = 60 + 65 * random.uniform();
    Study study;
    for (int i = 0; i < 9; ++i) study.rates.push_back(score_from_elo(gap - i * piece));
    return study;
  });
}

TEST(Allocation, FindsTheFairestVariant) {
  expect_a_third_of_the_games("fairest of 24",
                              [](Random& random) { return variants(random, Goal::kFairest); });
}

TEST(Allocation, FindsTheSmallestFairChange) {
  expect_a_third_of_the_games(
      "smallest of 24", [](Random& random) { return variants(random, Goal::kSmallestChange); });
}

TEST(Allocation, EndsAndPassesOverACandidateWhoseGamesNeverFinish) {
  for (const Goal goal : {Goal::kFairest, Goal::kSmallestChange}) {
    std::vector<Candidate> all{{0, {0.5, 0}, 0}, {0, {0.9, 0}, 1}};
    Allocation next;
    while ((next = allocate_games(all, goal, kMargin, 100)).games > 0) {
      all[next.candidate].games += next.games;
      all[1].wins.trials = static_cast<double>(all[1].games);
      ASSERT_LE(all[next.candidate].games, 100);
    }
    EXPECT_EQ(next.candidate, 1U);
  }
}

TEST(Fairness, EnoughTrialsDecideAllButTheRatesJustWithinTheMargin) {
  for (const double margin : {0.01, 0.05, 0.25}) {
    const auto undecided = [&](int64_t trials) {
      int count = 0;
      for (int64_t wins = 0; wins <= trials; ++wins) {
        const auto all = static_cast<double>(trials);
        const Estimate rate = wilson_interval({static_cast<double>(wins) / all, all});
        const double lead = std::abs(rate.value - 0.5);
        if (lead > margin / 2 && lead <= margin) continue;
        count += judge_fairness(rate, margin) == Fairness::kTooFewGames ? 1 : 0;
      }
      return count;
    };
    EXPECT_EQ(undecided(trials_to_judge(margin)), 0);
    EXPECT_GT(undecided(trials_to_judge(margin) / 8), 0);
  }
  EXPECT_EQ(judge_fairness({0.505, 0.501, 0.509}, kMargin), Fairness::kFair);
  EXPECT_EQ(judge_fairness({0.47, 0.45, 0.49}, kMargin), Fairness::kUnfair);
  EXPECT_EQ(judge_fairness({0.517, 0.507, 0.527}, kMargin), Fairness::kTooFewGames);
}

TEST(Fairness, RatesDisagreeOnlyWhereTheirIntervalsAreApartAndOneIsBeyondTheMargin) {
  const auto between = [](Estimate first, Estimate second) {
    return disagreement_among(std::array{first, second}, kMargin);
  };
  EXPECT_EQ(between({0.65, 0.61, 0.69}, {0.38, 0.34, 0.42}), Disagreement::kOnSide);
  EXPECT_EQ(between({0.65, 0.61, 0.69}, {0.50, 0.46, 0.54}), Disagreement::kOnSize);
  EXPECT_EQ(between({0.60, 0.53, 0.67}, {0.47, 0.40, 0.54}), Disagreement::kNone);
  EXPECT_EQ(between({0.51, 0.505, 0.515}, {0.49, 0.485, 0.495}), Disagreement::kNone);
}

}  // namespace
}  // namespace gipfel
