#pragma once

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "models/network/evaluator.h"

namespace gipfel {

// A file may state a temperature in this range, under kTemperatureKey.
inline constexpr double kLowestTemperature = 0.1;
inline constexpr double kHighestTemperature = 10;

inline float parse_temperature(std::string_view text) {
  return with_place(kTemperatureKey, [&] {
    const double temperature = parse_real(text);
    if (temperature < kLowestTemperature || temperature > kHighestTemperature)
      throw Error("{} is not from {} to {}", in_quotes(text), kLowestTemperature,
                  kHighestTemperature);
    return static_cast<float>(temperature);
  });
}

}  // namespace gipfel
