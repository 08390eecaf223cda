#include "search/level.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "base/error.h"

namespace gipfel {
namespace {

// docs/model.md has each one's rating.
constexpr std::array<Level, kFullStrength> kLevels{{{1, 16, 20},
                                                    {1, 10, 6},
                                                    {1, 6, 3},
                                                    {1, 4, 1.5F},
                                                    {1, 3, 0.5F},
                                                    {6, 3, 0.5F},
                                                    {20, 3, 0.5F},
                                                    {80, 3, 0.5F},
                                                    {500, 3, 0.5F},
                                                    {}}};

}  // namespace

void Level::add_noise(std::span<float> logits, Random& random) const {
  if (choices == 0) return;
  std::vector<size_t> order(logits.size());
  std::iota(order.begin(), order.end(), size_t{0});
  std::ranges::stable_sort(order, [&](size_t a, size_t b) { return logits[a] > logits[b]; });
  order.resize(std::min<size_t>(order.size(), choices));
  // Less its least possible value, so that no other turn can come out on top.
  constexpr float kLowestGumbel = -3;
  for (const size_t turn : order) logits[turn] += noise * (random.gumbel() - kLowestGumbel);
}

const Level& strength_level(int level) {
  if (level < 1 || level > kFullStrength) throw Error("the level must be 1 to {}", kFullStrength);
  return kLevels[level - 1];
}

}  // namespace gipfel
