#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numbers>

// Games go in pairs, one opening with colours swapped. The two games of a pair are not independent,
// so the pair is the unit of every statistic.
namespace gipfel {

// How many pairs gave the first player 0, 1, 2, 3 and 4 half points.
struct Pentanomial {
  std::array<int64_t, 5> bins{};

  void add(int half_points);
  int64_t pairs() const;
  // Returns the first player's share of the points, or a half before the first pair.
  double score() const;
};

// The first player's share of the points in a pair of that bin.
constexpr double bin_score(size_t bin) { return static_cast<double>(bin) / 4; }

// A value with its 95% interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

// Half the width of a 95% interval, in standard errors.
inline constexpr double kZ95 = 1.959963984540054;
// Half the width of the interval for a difference in Elo that no game bears on.
inline constexpr double kUnknownElo = 1000;
inline constexpr double kEloPerLogOdds = 400 / std::numbers::ln10;

// Returns Wilson's interval, with the sample size corrected for the measured variance of the pairs.
Estimate score_estimate(const Pentanomial& result);
// Returns the score's interval in logistic Elo. A clean sweep counts as a quarter point short of
// one, to stay finite.
Estimate elo_estimate(const Pentanomial& result);

// The result stays within ±4800, even for scores of 0 and 1.
double elo_from_score(double score);

}  // namespace gipfel
