#include "stats/pairs.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.h"
#include "stats/dispersion.h"
#include "stats/proportion.h"

namespace gipfel {
namespace {

// Returns the number of independent wins and losses that would measure the score as precisely.
double effective_games(const Pentanomial& result) {
  const Dispersion dispersion = Dispersion::around(result.score(), result, 1);
  return static_cast<double>(result.pairs()) /
         dispersion.shrunk_towards(Dispersion::kOfIndependentGames);
}

}  // namespace

void Pentanomial::add(int half_points) {
  if (half_points < 0 || half_points > 4) {
    throw Error("a pair gives 0 to 4 half points, not {}", half_points);
  }
  ++bins[static_cast<size_t>(half_points)];
}

int64_t Pentanomial::pairs() const { return std::accumulate(bins.begin(), bins.end(), int64_t{0}); }

double Pentanomial::score() const {
  if (pairs() == 0) return 0.5;
  double sum = 0;
  for (size_t bin = 0; bin < bins.size(); ++bin) {
    sum += static_cast<double>(bins[bin]) * bin_score(bin);
  }
  return sum / static_cast<double>(pairs());
}

Estimate score_estimate(const Pentanomial& result) {
  if (result.pairs() == 0) return {0.5, 0, 1};
  return wilson_interval({result.score(), effective_games(result)});
}

Estimate elo_estimate(const Pentanomial& result) {
  if (result.pairs() == 0) return {0, -kUnknownElo, kUnknownElo};
  const double quarter_point = 0.25 / static_cast<double>(2 * result.pairs());
  return elo_interval(
      {std::clamp(result.score(), quarter_point, 1 - quarter_point), effective_games(result)});
}

double elo_from_score(double score) {
  constexpr double kLeastShare = 1e-12;
  return kEloPerLogOdds * std::log(std::max(score, kLeastShare) / std::max(1 - score, kLeastShare));
}

}  // namespace gipfel
