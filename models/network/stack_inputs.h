#pragma once

#include <variant>

#include "core/potentials/stack_position.h"

namespace gipfel {

// A network takes a position of either game.
using AnyPosition = std::variant<Position, StackPosition>;

// A spot has a slot for each of its three upper pieces, from the top down: 0 for none, 1 plus the
// Sort of the mover's, and 13 plus that of the opponent's. In the last slot, 1 says that a
// potential of the mover's can go there, 2 one of the opponent's, and 3 both.
inline constexpr int kStackSlots = 4;
inline constexpr int kReachSlot = kStackSlots - 1;
inline constexpr int kPieceCodes = 2 * kPieceTypeCount;
inline constexpr int kReachCodes = 3;

// The counters start with the mover's hand and the opponent's. Each side's covered GIPF pieces
// follow, and then each side's covered pieces' worth less the number of used potentials on top.
inline constexpr int kFirstCoveredCounter = 2 * kPotentialCount;
inline constexpr int kFirstUnseenCounter = kFirstCoveredCounter + 2;
inline constexpr int kStackCounters = kFirstUnseenCounter + 2;

// StackInputs holds what potentials add to PlainInputs, from the mover's side.
struct StackInputs {
  std::array<int32_t, kSpotCount * kStackSlots> stacks{};
  std::array<int32_t, kStackCounters> counters{};
  Bitboard special = 0;  // PlainInputs does not fully describe these spots.

  explicit StackInputs(const StackPosition& position);
};

}  // namespace gipfel
