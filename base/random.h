#pragma once

#include <cstdint>

#include "base/portable_math.h"

namespace gipfel {

// This is the SplitMix64 finaliser: every input bit affects every output bit.
constexpr uint64_t scramble(uint64_t x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

// Folds a product's upper half into its lower, as wyhash does. Pairs that are summed into one hash
// each need a number of their own.
constexpr uint64_t hash_pair(uint64_t first, uint64_t second, uint64_t number) {
  const auto product = static_cast<unsigned __int128>(first ^ scramble(2 * number + 1)) *
                       (second ^ scramble(2 * number + 2));
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

inline constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;

// Returns the seed of the stream numbered `index` under `seed`.
constexpr uint64_t derive_seed(uint64_t seed, uint64_t index) {
  return scramble(scramble(seed + kGoldenRatio) + (index + 1) * kGoldenRatio);
}

// This is SplitMix64 with its own distributions, since those of <random> differ between libraries.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(scramble(seed)) {}

  uint64_t next() { return scramble(state_ += kGoldenRatio); }
  // Samples uniformly from [0, bound). The bound must be far below 2^64.
  uint64_t below(uint64_t bound) { return next() % bound; }
  // Samples uniformly from [0, 1).
  double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  bool chance(double probability) { return uniform() < probability; }

  float gumbel() {
    const float inside_unit = (static_cast<float>(next() >> 41) + 0.5F) * 0x1p-23F;
    return -portable_log(-portable_log(inside_unit));
  }

 private:
  uint64_t state_;
};

}  // namespace gipfel
