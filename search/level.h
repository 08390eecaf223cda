#pragma once

#include <cstdint>
#include <span>

#include "base/random.h"

namespace gipfel {

inline constexpr int kFullStrength = 10;

// How a strength level holds the search back: it looks less far ahead, and takes a fancy to one of
// the turns that the network likes. So its mistakes are turns that look good.
struct Level {
  int64_t simulations = 0;  // at the most; 0 leaves it to the other limits
  int choices = 0;          // how many of the likeliest turns it may fancy
  float whim = 0;           // the scale of the Gumbel noise on their logits

  void sway(std::span<float> logits, Random& random) const;
};

// From 1, a beginner, to kFullStrength.
const Level& strength_level(int level);

}  // namespace gipfel
