#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "base/random.h"

namespace gipfel {

class Schema;

inline constexpr int kFullStrength = 10;
// On the scale that has `classic` depth 3 at 1500.
inline constexpr int kLowestElo = 200;
inline constexpr int kHighestElo = 4100;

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
// Between two of those. Its whole numbers are rounded at random, so it is for one turn.
Level level_at_elo(int elo, Random& random);
// An `elo` holds in place of the level.
inline Level chosen_level(int level, int elo, Random& random) {
  return elo > 0 ? level_at_elo(elo, random) : strength_level(level);
}
// Such as `Elo 1900` or `level 3`; empty at full strength.
std::string strength_text(int level, int elo);

// Declares the key `elo`, in which 0 stands for none.
void declare_elo(Schema& schema, int& elo);

}  // namespace gipfel
