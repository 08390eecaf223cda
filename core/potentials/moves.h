#pragma once

#include "core/potentials/stack_turn.h"

// These functions say what the mover can do in step 2 of a turn.
namespace gipfel {

inline constexpr Spot kCentre = spot_at({0, 0});

inline Bitboard own_loaded(const StackPosition& position, Potential kind) {
  return position.own() & position.loaded() & position.with(kind);
}

// An extra push that the mover has earned comes before anything else.
inline bool earns_extra_push(const StackPosition& position) {
  return (own_loaded(position, Potential::kTamsk) & bit(kCentre)) != 0;
}

// Returns whether the mover can push a piece of that type in from the reserve.
inline bool can_enter(const StackPosition& position, PieceType type) {
  if (is_used(type) || !can_enter(position.tops(), type == PieceType::kGipf)) return false;
  return !is_loaded(type) || position.hands[position.mover][potential_of(type)] > 0;
}

// Returns where a side's potentials of that kind can go from any of the given spots.
Bitboard reach(const StackPosition& position, Colour side, Potential kind, Bitboard from);
// Returns where any of the side's potentials can go.
Bitboard reach(const StackPosition& position, Colour side);

template <typename Visit>
void for_each_use(const StackPosition& position, const Visit& visit) {
  if (position.entry[position.mover] == GipfEntry::kMust) return;
  for_each_spot(position.own() & position.loaded(), [&](Spot from) {
    const Potential kind = potential_of(position.top(from).type);
    for_each_spot(reach(position, position.mover, kind, bit(from)), [&](Spot to) {
      visit(Step::using_potential(from, to, false));
      if ((position.gipfs & bit(to)) != 0 && position.reserve[position.mover] >= 2)
        visit(Step::using_potential(from, to, true));
    });
  });
}

// Returns every extra push if one is earned, and otherwise every move.
std::vector<Step> legal_steps(const StackPosition& position);

// Returns whether play() is safe for a turn from outside. The turn may still be illegal.
bool can_play(StackPosition position, const StackTurn& turn);

}  // namespace gipfel
