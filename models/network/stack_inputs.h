#pragma once

#include <variant>

#include "core/potentials/stack_position.h"

namespace gipfel {

// What a network is given.
using AnyPosition = std::variant<Position, StackPosition>;

// A spot has a slot for each of its three upper pieces, from the top down: 0 for none, 1 plus the
// Sort of the mover's, and 13 plus that of the opponent's. In the last slot, 1 says that a
// potential of the mover's can go there, 2 one of the opponent's, and 3 both.
inline constexpr int kStackSlots = 4;
inline constexpr int kReachSlot = kStackSlots - 1;
inline constexpr int kPieceCodes = 2 * kPieceTypeCount;
inline constexpr int kReachCodes = 3;

// The mover's hand and the opponent's. Then for each, the covered GIPF pieces; and for each, the
// covered pieces' worth less the number of used potentials on top.
inline constexpr int kFirstCoveredCounter = 2 * kPotentialCount;
inline constexpr int kFirstUnseenCounter = kFirstCoveredCounter + 2;
inline constexpr int kStackCounters = kFirstUnseenCounter + 2;

// What potentials add to PlainInputs, from the mover's side.
struct StackInputs {
  std::array<int32_t, kSpotCount * kStackSlots> stacks{};
  std::array<int32_t, kStackCounters> counters{};
  Bitboard special = 0;  // the spots of which PlainInputs do not tell all

  explicit StackInputs(const StackPosition& position);
};

}  // namespace gipfel
