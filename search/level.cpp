#include "search/level.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "base/error.h"
#include "base/settings.h"
#include "search/rash_move.h"

namespace gipfel {
namespace {

// docs/model.md gives each level's rating.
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

// This is the rating of a level, whole or fractional, with 0.2.0's model in Standard.
struct Rated {
  float level;
  float elo;
};
constexpr std::array<Rated, 17> kRatings{{{1, -22},
                                          {1.5, 149},
                                          {2, 425},
                                          {2.5, 650},
                                          {3, 920},
                                          {3.5, 1117},
                                          {4, 1314},
                                          {4.5, 1519},
                                          {5, 1594},
                                          {5.5, 1813},
                                          {6, 2117},
                                          {6.5, 2293},
                                          {7, 2565},
                                          {7.5, 2898},
                                          {8, 3144},
                                          {8.5, 3592},
                                          {9, 4138}}};
static_assert(kRatings.front().elo <= kLowestElo && kRatings.back().elo > kHighestElo);

// The shipped model is stronger than the one that those ratings are from, and has a quick network.
// At these levels, it plays evenly with that model's whole ones.
constexpr std::array<float, kFullStrength> kEvenLevels{1,     1.93F, 2.78F, 3.56F, 4.35F,
                                                       5.76F, 6.48F, 7.49F, 8.45F, 10};

float even_level(float level) {
  const auto whole = static_cast<int>(level);
  return std::lerp(kEvenLevels[whole - 1], kEvenLevels[whole], level - static_cast<float>(whole));
}

float level_at_elo(int elo) {
  const auto wanted = static_cast<float>(std::clamp(elo, kLowestElo, kHighestElo));
  const Rated* const above = std::ranges::upper_bound(kRatings, wanted, {}, &Rated::elo);
  const Rated& below = above[-1];
  return below.level +
         (above->level - below.level) * (wanted - below.elo) / (above->elo - below.elo);
}

Level interpolated(float level, Random& random) {
  const auto whole = static_cast<int>(level);
  const auto between = [&](auto Level::* field) {
    const auto low = static_cast<float>(strength_level(whole).*field);
    const auto high = static_cast<float>(strength_level(whole + 1).*field);
    return low * portable_exp((level - static_cast<float>(whole)) * portable_log(high / low));
  };
  const auto rounded = [&](float number) { return static_cast<int>(number + random.uniform()); };
  return {rounded(between(&Level::simulations)), rounded(between(&Level::choices)),
          between(&Level::noise)};
}

}  // namespace

void Level::add_noise(Leaf& leaf, Random& random) const {
  if (choices == 0) return;
  std::vector<float>& logits = leaf.logits;
  std::vector<size_t> order(logits.size());
  std::iota(order.begin(), order.end(), size_t{0});
  std::ranges::stable_sort(order, [&](size_t a, size_t b) { return logits[a] > logits[b]; });
  // A rash move is no small slip, so it gets a bonus only if it is the network's own choice.
  if (leaf.has_potentials() && !order.empty()) {
    const StackTurnList& turns = leaf.turns_of<Potentials>();
    const auto is_rash_turn = [&](size_t turn) {
      return is_rash(turns.position(), turns[turn].move());
    };
    order.erase(std::remove_if(order.begin() + 1, order.end(), is_rash_turn), order.end());
  }
  order.resize(std::min<size_t>(order.size(), choices));
  // The noise is shifted to be positive, so that no turn outside those chosen can come out on top.
  constexpr float kLowestGumbel = -3;
  for (const size_t turn : order)
    logits[turn] += noise / leaf.logit_scale() * (random.gumbel() - kLowestGumbel);
}

const Level& strength_level(int level) {
  if (level < 1 || level > kFullStrength) throw Error("the level must be 1 to {}", kFullStrength);
  return kLevels[level - 1];
}

Level chosen_level(int level, int elo, bool has_quick_network, Random& random) {
  const Level& listed = strength_level(level);
  if (elo == 0 && (!has_quick_network || level == kFullStrength)) return listed;
  const float usual = elo > 0 ? level_at_elo(elo) : static_cast<float>(level);
  return interpolated(has_quick_network ? even_level(usual) : usual, random);
}

std::string strength_text(int level, int elo) {
  if (elo > 0) return fmt::format("Elo {}", elo);
  return level < kFullStrength ? fmt::format("level {}", level) : "";
}

void declare_elo(Schema& schema, int& elo) {
  schema.number("elo", elo, {0, kHighestElo},
                "`mcts` with PUCT: in place of a level, [a rating](model.md#levels) to play at, "
                "from 200. 0 is none.");
  schema.check([&elo] {
    if (elo > 0 && elo < kLowestElo) throw Error("elo must be 0, or at least {}", kLowestElo);
  });
}

}  // namespace gipfel
