#include "models/network/stack_inputs.h"

#include "core/potentials/moves.h"

namespace gipfel {

StackInputs::StackInputs(const StackPosition& position)
    : special(position.with_potentials() | position.stacks()) {
  const auto slots_of = [&](Spot spot) { return &stacks[ordinal(spot) * kStackSlots]; };
  const auto code_of = [&](Piece piece) {
    return 1 + static_cast<int>(piece.type) +
           (piece.colour == position.mover ? 0 : kPieceTypeCount);
  };
  for_each_spot(position.occupied(),
                [&](Spot spot) { *slots_of(spot) = code_of(position.top(spot)); });
  for (const auto& [spot, piece] : position.covered()) {
    int32_t* const slots = slots_of(spot);
    if (slots[2] == 0) slots[slots[1] == 0 ? 1 : 2] = code_of(piece);
  }
  for (const int side : {0, 1}) {
    const Colour colour = side == 0 ? position.mover : opponent(position.mover);
    const Bitboard reached = reach(position, colour);
    for_each_spot(reached, [&](Spot spot) { slots_of(spot)[kReachSlot] += 1 + side; });
    special |= reached;
    std::ranges::copy(position.hands[colour].items, &counters[side * kPotentialCount]);
    counters[kFirstCoveredCounter + side] = position.covered_gipfs(colour);
    counters[kFirstUnseenCounter + side] =
        position.material(colour) - position.tops().material(colour);
  }
}

}  // namespace gipfel
