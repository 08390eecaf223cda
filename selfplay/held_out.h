#pragma once

#include "base/random.h"

namespace gipfel {

inline constexpr double kUsualHeldOutShare = 0.01;

// Whole games are held out of training, since a position's neighbours would give it away.
inline bool is_held_out(uint64_t game_index, double share) {
  return Random(game_index).chance(share);
}

}  // namespace gipfel
