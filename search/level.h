#pragma once

#include <cstdint>
#include <span>

#include "base/random.h"

namespace gipfel {

inline constexpr int kFullStrength = 10;

// How a strength level holds the search back: it looks less far ahead, and adds a random bonus to
// the turns that the network likes. So its mistakes are turns that look good.
struct Level {
  int64_t simulations = 0;  // at the most; 0 leaves it to the other limits
  int choices = 0;          // how many of the likeliest turns get one
  float noise = 0;          // the scale of the Gumbel noise on their logits

  void add_noise(std::span<float> logits, Random& random) const;
};

// From 1, a beginner, to kFullStrength.
const Level& strength_level(int level);

}  // namespace gipfel
