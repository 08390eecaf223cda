#pragma once

#include "core/potentials/stack_turn.h"

// What can be done in step 2 of a turn.
namespace gipfel {

inline constexpr Spot kCentre = spot_at({0, 0});

inline Bitboard own_loaded(const StackPosition& position, Potential kind) {
  return position.own() & position.loaded() & position.with(kind);
}

// If so, that comes before anything else.
inline bool earns_extra_push(const StackPosition& position) {
  return (own_loaded(position, Potential::kTamsk) & bit(kCentre)) != 0;
}

// By a push from the reserve.
inline bool can_enter(const StackPosition& position, Sort sort) {
  if (is_used(sort) || !can_enter(position.tops(), sort == Sort::kGipf)) return false;
  return !is_loaded(sort) || position.hands[position.mover][potential_of(sort)] > 0;
}

// Where potentials of that kind and side can go from any of those spots.
Bitboard reach(const StackPosition& position, Colour side, Potential kind, Bitboard from);
// The same for all of that side's.
Bitboard reach(const StackPosition& position, Colour side);

template <typename Visit>
void for_each_use(const StackPosition& position, const Visit& visit) {
  if (position.entry[position.mover] == GipfEntry::kMust) return;
  for_each_spot(position.own() & position.loaded(), [&](Spot from) {
    const Potential kind = potential_of(position.top(from).sort);
    for_each_spot(reach(position, position.mover, kind, bit(from)), [&](Spot to) {
      visit(Step::using_potential(from, to, false));
      if ((position.gipfs & bit(to)) != 0 && position.reserve[position.mover] >= 2)
        visit(Step::using_potential(from, to, true));
    });
  });
}

// Every extra push if one is earned, and otherwise every move.
std::vector<Step> legal_steps(const StackPosition& position);

// Whether play() is safe for a turn from outside, which may still be illegal.
bool can_play(StackPosition position, const StackTurn& turn);

}  // namespace gipfel
