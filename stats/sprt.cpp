#include "stats/sprt.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace gipfel {
namespace {

constexpr size_t kBins = 5;
using PerBin = std::array<double, kBins>;

// An empty bin counts as this much, so that a hypothesis can always put some probability there.
constexpr double kEmptyBin = 0.001;
constexpr int kMaxIterations = 100;

struct Moments {
  double mean = 0;
  double deviation = 0;
};

Moments moments_of(const PerBin& chances) {
  double mean = 0;
  for (size_t bin = 0; bin < kBins; ++bin) mean += chances[bin] * bin_score(bin);
  double variance = 0;
  for (size_t bin = 0; bin < kBins; ++bin) {
    variance += chances[bin] * (bin_score(bin) - mean) * (bin_score(bin) - mean);
  }
  return {mean, std::sqrt(variance)};
}

// A hypothesis says `mean - 1/2 = t · deviation`. Near the moments `at`, that is the same as saying
// that these values average zero.
PerBin linearised_hypothesis(double t, const Moments& at) {
  PerBin values{};
  for (size_t bin = 0; bin < kBins; ++bin) {
    const double distance = (bin_score(bin) - at.mean) / at.deviation;
    values[bin] = bin_score(bin) - 0.5 - t * at.deviation * (1 + distance * distance) / 2;
  }
  return values;
}

// The λ at which `values` average zero under the chances `share / (1 + λ · value)`. That average
// falls steadily between two poles, so Newton's method is safe inside a shrinking bracket.
double lagrange_multiplier(const PerBin& shares, const PerBin& values) {
  double low = -1 / std::ranges::max(values);
  double high = -1 / std::ranges::min(values);
  double multiplier = 0;
  for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
    double average = 0;
    double fall = 0;
    for (size_t bin = 0; bin < kBins; ++bin) {
      const double ratio = values[bin] / (1 + multiplier * values[bin]);
      average += shares[bin] * ratio;
      fall += shares[bin] * ratio * ratio;
    }
    const double step = average / fall;
    if (std::abs(step) <= 1e-14 * (1 + std::abs(multiplier))) break;
    (average > 0 ? low : high) = multiplier;
    multiplier += step;
    if (multiplier <= low || multiplier >= high) multiplier = (low + high) / 2;
  }
  return multiplier;
}

// Descends to a local minimum of the Kullback-Leibler divergence. Starting from the moments of a
// distribution that meets the hypothesis keeps every linearised step solvable.
double least_divergence_near(Moments moments, const PerBin& shares, double t) {
  PerBin divisors{};
  for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
    const PerBin values = linearised_hypothesis(t, moments);
    const double multiplier = lagrange_multiplier(shares, values);
    PerBin chances{};
    for (size_t bin = 0; bin < kBins; ++bin) {
      divisors[bin] = 1 + multiplier * values[bin];
      chances[bin] = shares[bin] / divisors[bin];
    }
    const Moments next = moments_of(chances);
    if (std::abs(next.mean - moments.mean) + std::abs(next.deviation - moments.deviation) < 1e-8) {
      break;
    }
    moments = next;
  }
  double divergence = 0;
  for (size_t bin = 0; bin < kBins; ++bin) divergence += shares[bin] * std::log(divisors[bin]);
  return divergence;
}

// Returns the divergence from `shares` to the nearest distribution with that Elo.
double divergence_from_hypothesis(const PerBin& shares, double normalised_elo) {
  const double t = normalised_elo * std::numbers::sqrt2 / (2 * kEloPerLogOdds);
  const auto from_deviation = [&](double deviation) {
    return least_divergence_near({0.5 + t * deviation, deviation}, shares, t);
  };
  // The widest deviation is that of pairs which are all won or lost outright.
  const double from_widest = from_deviation(0.5 / std::sqrt(1 + t * t));
  if (std::abs(t) < 0.5) return from_widest;
  // Very wide bounds can have a second minimum, near pairs that lie in two neighbouring bins.
  return std::min(from_widest, from_deviation(0.25 * std::abs(t) / (1 + t * t)));
}

}  // namespace

double log_likelihood_ratio(const Pentanomial& result, double elo0, double elo1) {
  if (result.pairs() == 0) return 0;
  PerBin shares{};
  double pairs = 0;
  for (size_t bin = 0; bin < kBins; ++bin) {
    shares[bin] = std::max(static_cast<double>(result.bins[bin]), kEmptyBin);
    pairs += shares[bin];
  }
  for (double& share : shares) share /= pairs;
  return pairs *
         (divergence_from_hypothesis(shares, elo0) - divergence_from_hypothesis(shares, elo1));
}

double sprt_lower(const SprtBounds& bounds) { return std::log(bounds.beta / (1 - bounds.alpha)); }
double sprt_upper(const SprtBounds& bounds) { return std::log((1 - bounds.beta) / bounds.alpha); }

SprtVerdict sprt_verdict(double llr, const SprtBounds& bounds) {
  if (llr >= sprt_upper(bounds)) return SprtVerdict::kAcceptedH1;
  if (llr <= sprt_lower(bounds)) return SprtVerdict::kAcceptedH0;
  return SprtVerdict::kUndecided;
}

}  // namespace gipfel
