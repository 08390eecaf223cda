#include "stats/spsa.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/portable_math.h"

namespace gipfel {
namespace {

// Spall's α and γ, and his A as a share of the run.
constexpr float kGainDecay = 0.602F;
constexpr float kReachDecay = 0.101F;
constexpr double kStabilityShare = 0.1;

double portable_power(double base, float exponent) {
  return portable_exp(exponent * portable_log(static_cast<float>(base)));
}

// Returns the setting to play. With `dither` uniform on [0, 1), an integer is right on average.
double playable(const SpsaParameter& parameter, double value, double dither) {
  if (!parameter.integer) return std::clamp(value, parameter.min, parameter.max);
  return std::clamp(std::floor(value + dither), std::ceil(parameter.min),
                    std::floor(parameter.max));
}

void check(const SpsaParameter& parameter) {
  const bool has_values = parameter.integer ? std::ceil(parameter.min) <= parameter.max
                                            : parameter.min <= parameter.max;
  if (!has_values) throw Error("no value lies from {} to {}", parameter.min, parameter.max);
  if (parameter.c_end <= 0 || parameter.r_end <= 0) throw Error("c_end and r_end must be above 0");
}

}  // namespace

Spsa::Spsa(std::vector<SpsaParameter> parameters, std::vector<double> start, int64_t total_pairs)
    : parameters_(std::move(parameters)),
      values_(std::move(start)),
      total_pairs_(static_cast<double>(total_pairs)) {
  if (total_pairs < 1) throw Error("tuning needs at least one pair of games");
  if (values_.size() != parameters_.size()) {
    throw Error("expected {} start values, not {}", parameters_.size(), values_.size());
  }
  for (size_t i = 0; i < values_.size(); ++i) {
    check(parameters_[i]);
    values_[i] = std::clamp(values_[i], parameters_[i].min, parameters_[i].max);
  }
}

SpsaProbe Spsa::probe(int64_t pair, Random& random) const {
  const double factor = reach_factor(pair);
  SpsaProbe sides;
  for (size_t i = 0; i < values_.size(); ++i) {
    const SpsaParameter& parameter = parameters_[i];
    const int flip = random.chance(0.5) ? 1 : -1;
    const double offset = parameter.c_end * factor * flip;
    // Both sides share the dither, so rounding never swaps their order.
    const double dither = random.uniform();
    sides.plus.push_back(playable(parameter, values_[i] + offset, dither));
    sides.minus.push_back(playable(parameter, values_[i] - offset, dither));
    sides.flips.push_back(flip);
  }
  return sides;
}

void Spsa::update(int64_t pair, const SpsaProbe& played, int wins_minus_losses) {
  const double factor = gain_factor(pair) / reach_factor(pair) * wins_minus_losses;
  for (size_t i = 0; i < values_.size(); ++i) {
    const SpsaParameter& parameter = parameters_[i];
    const double step = parameter.r_end * parameter.c_end * factor * played.flips[i];
    values_[i] = std::clamp(values_[i] + step, parameter.min, parameter.max);
  }
}

double Spsa::reach_factor(int64_t pair) const {
  return portable_power(total_pairs_ / static_cast<double>(pair + 1), kReachDecay);
}

double Spsa::gain_factor(int64_t pair) const {
  const double stability = kStabilityShare * total_pairs_;
  return portable_power((stability + total_pairs_) / (stability + static_cast<double>(pair + 1)),
                        kGainDecay);
}

}  // namespace gipfel
