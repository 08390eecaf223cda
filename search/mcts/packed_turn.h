#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "base/portable_math.h"
#include "core/game_type.h"

// Most turns of a node are never tried, so each waits in 16 bits: its logit in the upper nine, and
// its code, if it has one, in the lower seven. A likelier turn is a greater number.
namespace gipfel {

using PackedTurn = int16_t;

inline constexpr int kPushBits = 7;
inline constexpr int kPushMask = (1 << kPushBits) - 1;
// A logit is stored as its distance below the highest logit, in steps of this fraction.
inline constexpr int kStepsPerLogit = 32;
inline constexpr int kMostSteps = 510;
// This marks a turn that has an edge. It is less than any packed turn.
inline constexpr PackedTurn kTriedTurn = INT16_MIN;

constexpr int packed_code(Turn turn) { return Gipf::code(turn); }
static_assert(Gipf::kNoCode == kPushMask);
// Other games' turns have no code.
constexpr int packed_code(const auto& /*turn*/) { return 0; }

// Rounding up keeps the likeliest turn alone at the top.
inline PackedTurn pack_turn(int code, float below_highest) {
  const float steps = below_highest * kStepsPerLogit + 0.999F;
  const auto whole = static_cast<int>(steps < kMostSteps ? steps : kMostSteps);
  return static_cast<PackedTurn>((INT16_MAX - kPushMask) - whole * (kPushMask + 1) + code);
}

constexpr int packed_steps(PackedTurn turn) { return (INT16_MAX - turn) >> kPushBits; }

// Returns the turn's logit less that of the likeliest turn.
constexpr float packed_logit(PackedTurn turn) {
  return static_cast<float>(packed_steps(turn)) * (-1.0F / kStepsPerLogit);
}

inline constexpr auto kStepWeights = [] {
  std::array<float, kMostSteps + 2> weights{};
  for (int steps = 0; steps <= kMostSteps; ++steps)
    weights[steps] = portable_exp(static_cast<float>(steps) * (-1.0F / kStepsPerLogit));
  return weights;
}();

// Returns the turn's prior divided by the likeliest turn's, or 0 for kTriedTurn.
constexpr float packed_weight(PackedTurn turn) { return kStepWeights[packed_steps(turn)]; }

// A node's turns are padded with kTriedTurn to whole blocks. Loops over a block vectorise, and
// most nodes have just one, so the loops' ends are seldom mispredicted.
inline constexpr size_t kTurnsInBlock = 32;
using TurnBlock = std::array<PackedTurn, kTurnsInBlock>;
constexpr size_t block_count(size_t turns) { return (turns + kTurnsInBlock - 1) / kTurnsInBlock; }

inline float total_weight(std::span<const TurnBlock> blocks) {
  float total = 0;
  for (const TurnBlock& block : blocks) {
    for (const PackedTurn turn : block) total += packed_weight(turn);
  }
  return total;
}

inline PackedTurn likeliest_of(std::span<const TurnBlock> blocks) {
  PackedTurn best = kTriedTurn;
  for (const TurnBlock& block : blocks) {
#pragma GCC unroll 1
    for (const PackedTurn turn : block) best = std::max(best, turn);
  }
  return best;
}

// Returns the index of the first turn that equals `wanted`. There must be one.
inline uint32_t index_of(std::span<const TurnBlock> blocks, PackedTurn wanted) {
  constexpr int16_t kNone = kTurnsInBlock;
  for (uint32_t first = 0;; first += kTurnsInBlock) {
    const TurnBlock& block = blocks[first / kTurnsInBlock];
    int16_t found = kNone;
#pragma GCC unroll 1
    for (int16_t i = 0; i < kNone; ++i) found = std::min(found, block[i] == wanted ? i : kNone);
    if (found != kNone) return first + found;
  }
}

}  // namespace gipfel
