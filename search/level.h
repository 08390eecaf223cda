#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "base/random.h"
#include "models/network/evaluator.h"

namespace gipfel {

class Schema;

inline constexpr int kFullStrength = 10;
// Ratings are on the scale that puts `classic` depth 3 at 1500.
inline constexpr int kLowestElo = 200;
inline constexpr int kHighestElo = 4100;

// A strength level weakens the search: it limits the simulations, and adds a random bonus to the
// logits of the network's favourite turns. So its mistakes are turns that look good.
struct Level {
  int64_t simulations = 0;  // the most simulations; 0 sets no limit
  int choices = 0;          // how many of the likeliest turns get a bonus
  float noise = 0;          // the scale of the Gumbel noise on their logits

  void add_noise(Leaf& leaf, Random& random) const;
};

// `level` runs from 1, a beginner, to kFullStrength.
const Level& strength_level(int level);
// An `elo` above 0 replaces the level. Between two levels, whole numbers are rounded at random, so
// call it for each turn.
Level chosen_level(int level, int elo, bool has_quick_network, Random& random);
// Returns text such as `Elo 1900` or `level 3`, or an empty string at full strength.
std::string strength_text(int level, int elo);

// Declares the key `elo`, in which 0 stands for none.
void declare_elo(Schema& schema, int& elo);

}  // namespace gipfel
