#pragma once

#include <bit>
#include <cstdint>

// These versions of exp and log use plain IEEE operations, so that a search gives the same result
// on every CPU and C library. The build turns off fused multiply-add contraction for the same
// reason.
namespace gipfel {

// The relative error is under 1e-5. The argument is clamped to ±80, so the result is a normal
// number. The function has no branches, so loops over it vectorise.
constexpr float portable_exp(float x) {
  constexpr float kRounder = 12582912.0F;  // Adding 1.5 * 2^23 leaves the integer in the low bits.
  x = x < -80.0F ? -80.0F : x;
  x = x > 80.0F ? 80.0F : x;
  const float octaves = x * 1.44269504F;
  const float rounded = octaves + kRounder;
  const float r = (octaves - (rounded - kRounder)) * 0.69314718F;
  const float square = r * r;
  const float series =
      (1.0F + r) + square * ((0.5F + r * (1.0F / 6)) + square * ((1.0F / 24) + r * (1.0F / 120)));
  return std::bit_cast<float>(std::bit_cast<uint32_t>(series) +
                              (std::bit_cast<uint32_t>(rounded) << 23));
}

// The argument must be a positive normal number.
inline float portable_log(float x) {
  constexpr int32_t kRootHalfBits = 0x3F3504F3;
  const int32_t exponent = (std::bit_cast<int32_t>(x) - kRootHalfBits) >> 23;
  const auto mantissa = std::bit_cast<float>(std::bit_cast<int32_t>(x) - exponent * (1 << 23));
  const float s = (mantissa - 1.0F) / (mantissa + 1.0F);
  const float square = s * s;
  const float series = 2.0F + square * (2.0F / 3 + square * (2.0F / 5 + square * (2.0F / 7)));
  return static_cast<float>(exponent) * 0.69314718F + s * series;
}

inline float portable_tanh(float x) { return 1.0F - 2.0F / (portable_exp(2.0F * x) + 1.0F); }

}  // namespace gipfel
