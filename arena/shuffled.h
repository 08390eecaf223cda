#pragma once

#include <bit>

#include "base/random.h"

namespace gipfel {

// Returns the item at `place` in a seeded shuffle of `count` items. The shuffle repeats at its end.
inline uint64_t shuffled(uint64_t count, uint64_t seed, uint64_t place) {
  const auto bits = static_cast<int>(std::bit_width(count));
  const uint64_t mask = (uint64_t{1} << bits) - 1;
  uint64_t item = place % count;
  // Each round permutes the numbers of that many bits, so the walk comes back below `count`.
  do {
    for (uint64_t round = 0; round < 4; ++round) {
      const uint64_t key = derive_seed(seed, round);
      item = (item * (key | 1) + (key >> 32)) & mask;
      item ^= item >> (bits + 1) / 2;
    }
  } while (item >= count);
  return item;
}

}  // namespace gipfel
