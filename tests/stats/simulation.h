#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <iostream>
#include <string>

#include "base/random.h"
#include "stats/pairs.h"

// Matches whose true score is known.
namespace gipfel {

// How the two games of a pair depend on each other.
struct PairStyle {
  double repeated = 0;  // the share of pairs in which the second game repeats the first's result
  double split = 0;     // the share, at an even score, in which the opening decides both games
  double drawn = 0;     // the share of other games, at an even score, that are drawn
};

// Returns the chance of each bin. The mean is exactly `score`.
inline std::array<double, 5> pair_chances(double score, const PairStyle& style = {}) {
  const double evenness = 2 * std::min(score, 1 - score);
  const double split = style.split * evenness;
  const double rest = (score - split / 2) / (1 - split);
  const double draw = style.drawn * 2 * std::min(rest, 1 - rest);
  const std::array game{1 - rest - draw / 2, draw, rest - draw / 2};
  std::array<double, 5> chances{0, 0, split, 0, 0};
  for (size_t first = 0; first < game.size(); ++first) {
    chances[2 * first] += (1 - split) * style.repeated * game[first];
    for (size_t second = 0; second < game.size(); ++second) {
      chances[first + second] += (1 - split) * (1 - style.repeated) * game[first] * game[second];
    }
  }
  return chances;
}

inline int play_pair(const std::array<double, 5>& chances, Random& random) {
  double rest = random.uniform();
  for (int bin = 0; bin < 4; ++bin) {
    rest -= chances[bin];
    if (rest < 0) return bin;
  }
  return 4;
}

inline Pentanomial play_match(const std::array<double, 5>& chances, int pairs, Random& random) {
  Pentanomial result;
  for (int pair = 0; pair < pairs; ++pair) result.add(play_pair(chances, random));
  return result;
}

inline double score_from_elo(double elo) { return 1 / (1 + std::pow(10.0, -elo / 400)); }

inline bool covers(const Estimate& estimate, double truth) {
  return estimate.low <= truth && truth <= estimate.high;
}

// Checks the rate and prints it, since the docs' figures come from this output.
inline void expect_rate(const std::string& name, double rate, double least, double most) {
  std::cout << name << ": " << rate << '\n';
  EXPECT_GE(rate, least) << name;
  EXPECT_LE(rate, most) << name;
}

inline void expect_finite_and_open(const Estimate& estimate) {
  EXPECT_TRUE(std::isfinite(estimate.low) && std::isfinite(estimate.high));
  EXPECT_TRUE(covers(estimate, estimate.value));
  EXPECT_LT(estimate.low, estimate.high);
}

}  // namespace gipfel
