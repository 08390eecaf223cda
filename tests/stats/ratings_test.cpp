#include "stats/ratings.h"

#include "tests/stats/simulation.h"
#include "tests/support.h"

namespace gipfel {
namespace {

// Players at equal steps of strength, each of whom meets the next `reach` above.
struct Ladder {
  std::string name;
  size_t players;
  double step;
  size_t reach;
  int pairs;
  PairStyle style;

  double elo(size_t player) const { return step * static_cast<double>(player); }

  std::vector<Pairing> play(Random& random) const {
    std::vector<Pairing> pairings;
    for (size_t first = 0; first < players; ++first) {
      for (size_t second = first + 1; second < players && second <= first + reach; ++second) {
        const auto chances = pair_chances(score_from_elo(elo(first) - elo(second)), style);
        pairings.push_back({first, second, play_match(chances, pairs, random)});
      }
    }
    return pairings;
  }
};

TEST(Ratings, TwoPlayersAgreeWithTheirMatch) {
  const Pentanomial result{{50, 100, 400, 250, 200}};
  const std::vector<Pairing> pairings{{0, 1, result}};
  const auto ratings = fit_ratings(2, pairings, 1);
  const Estimate match = elo_estimate(result);
  EXPECT_NEAR(ratings[0].value, match.value, 0.1);
  EXPECT_NEAR(ratings[0].low, match.low, 0.2);
  EXPECT_NEAR(ratings[0].high, match.high, 0.2);
  EXPECT_EQ(ratings[1].value, 0);
  EXPECT_EQ(ratings[1].low, 0);
  EXPECT_EQ(ratings[1].high, 0);
}

TEST(Ratings, TheAnchorOnlyShiftsThem) {
  Random random(3);
  const auto pairings = Ladder{"", 6, 120, 3, 10, {}}.play(random);
  const auto from_first = fit_ratings(6, pairings, 0);
  const auto from_fifth = fit_ratings(6, pairings, 4);
  for (size_t player = 0; player < 6; ++player) {
    EXPECT_NEAR(from_fifth[player].value, from_first[player].value - from_first[4].value, 0.1);
  }
  EXPECT_NEAR(from_fifth[0].high, -from_first[4].low, 0.1);
}

TEST(Ratings, EachSweepInAChainCountsWithOneDraw) {
  std::vector<Pairing> pairings;
  for (size_t player = 1; player < 30; ++player) {
    pairings.push_back({player, player - 1, {{0, 0, 0, 0, 10}}});
  }
  const auto ratings = fit_ratings(30, pairings, 0);
  expect_finite_and_open(ratings[29]);
  EXPECT_NEAR(ratings[29].value, 29 * elo_from_score(20.5 / 21), 0.5);
}

TEST(Ratings, ARoundRobinOfSweepsStaysFiniteAndInOrder) {
  for (const int pairs : {1, 1000}) {
    Random random(4);
    const auto ratings = fit_ratings(40, Ladder{"", 40, 5000, 40, pairs, {}}.play(random), 0);
    for (size_t player = 1; player < ratings.size(); ++player) {
      expect_finite_and_open(ratings[player]);
      EXPECT_GT(ratings[player].value, ratings[player - 1].value);
    }
  }
}

TEST(Ratings, ContradictorySweepsOfAnyLengthStayFinite) {
  Random random(7);
  for (int event = 0; event < 1000; ++event) {
    const size_t players = 2 + random.below(25);
    std::vector<Pairing> pairings(random.below(3 * players));
    for (auto& [first, second, result] : pairings) {
      first = random.below(players);
      second = (first + 1 + random.below(players - 1)) % players;
      result.bins[4] = int64_t{1} << random.below(18);
    }
    for (const Estimate& rating : fit_ratings(players, pairings, 0)) {
      ASSERT_TRUE(std::isfinite(rating.high - rating.low) && covers(rating, rating.value)) << event;
    }
  }
}

TEST(Ratings, PlayersWithNoLinkToTheAnchorAreUnknown) {
  const std::vector<Pairing> pairings{{0, 1, {}}, {3, 2, {{0, 0, 50, 0, 50}}}};
  const auto ratings = fit_ratings(4, pairings, 1);
  EXPECT_EQ(ratings[0].value, 0);
  EXPECT_EQ(ratings[0].high, kUnknownElo);
  EXPECT_EQ(ratings[2].low, -kUnknownElo);
  EXPECT_NEAR(ratings[3].value, elo_from_score(150.5 / 201), 0.1);
  EXPECT_GT(ratings[3].high - ratings[3].value, kUnknownElo);
  EXPECT_EQ(fit_ratings(1, {}, 0)[0].high, 0);
}

TEST(Ratings, RefusesPlayersThatDoNotExist) {
  const std::vector<Pairing> pairings{{0, 2, {}}};
  EXPECT_TRUE(contains(error_of([&] { fit_ratings(2, pairings, 0); }), "against player 2"));
  EXPECT_TRUE(contains(error_of([&] { fit_ratings(3, pairings, 3); }), "anchor"));
}

TEST(Ratings, ALongLadderIsNotSquashed) {
  Random random(5);
  const Ladder ladder{"", 200, 50, 4, 20, {}};
  constexpr int kEvents = 10;
  double sum = 0;
  for (int event = 0; event < kEvents; ++event) {
    sum += fit_ratings(ladder.players, ladder.play(random), 0).back().value;
  }
  // One event has a standard error of 150 Elo at the top, which is 9,950 above the anchor.
  EXPECT_NEAR(sum / kEvents, ladder.elo(199), 150);
}

TEST(Ratings, IntervalsCoverTheTruth) {
  const std::vector<Ladder> ladders{
      {"even", 5, 10, 5, 50, {}},
      {"openings decide", 5, 30, 5, 50, {.split = 0.7}},
      {"games repeat", 5, 30, 5, 50, {.repeated = 0.7}},
      {"lopsided", 5, 400, 5, 50, {}},
      {"small", 5, 60, 5, 5, {}},
      {"small, lopsided chain", 8, 400, 1, 10, {}},
      {"one pair each, games repeat", 10, 20, 10, 1, {.repeated = 0.7}},
  };
  constexpr int kEvents = 1000;
  Random random(6);
  for (const Ladder& ladder : ladders) {
    double covered = 0;
    for (int event = 0; event < kEvents; ++event) {
      const auto ratings = fit_ratings(ladder.players, ladder.play(random), 0);
      for (size_t player = 1; player < ladder.players; ++player) {
        covered += covers(ratings[player], ladder.elo(player));
      }
    }
    const double rate = covered / kEvents / static_cast<double>(ladder.players - 1);
    expect_rate(ladder.name, rate, 0.93, 0.98);
  }
}

}  // namespace
}  // namespace gipfel
