#pragma once

#include "core/position.h"

namespace gipfel {

// A turn is two words: the spots taken at step 1, the push, and the spots taken at step 3.
class Turn {
 public:
  Turn() = default;
  constexpr Turn(Bitboard before, Push push, bool enters_gipf, Bitboard after)
      : first_(before | static_cast<uint64_t>(push) << 56),
        second_(after | uint64_t{enters_gipf} << 56) {}

  // Makes a turn whose first take ends the game, such as a take of the last GIPF piece.
  static constexpr Turn without_push(Bitboard taken) { return {taken, kNoPush, false, 0}; }

  constexpr Bitboard taken_before() const { return first_ & kAllSpots; }
  constexpr Bitboard taken_after() const { return second_ & kAllSpots; }
  constexpr bool takes() const { return ((first_ | second_) & kAllSpots) != 0; }
  constexpr bool has_push() const { return push() != kNoPush; }
  constexpr Push push() const { return static_cast<Push>(first_ >> 56); }
  constexpr bool enters_gipf() const { return (second_ >> 56) != 0; }

  bool operator==(const Turn&) const = default;

 private:
  static constexpr Push kNoPush{kPushCount};

  uint64_t first_ = 0;
  uint64_t second_ = 0;
};

// These functions make the steps of a turn. None checks the rules, and none changes the mover.

inline void take(Position& position, Bitboard spots) {
  const Bitboard returned = spots & position.own();
  position.reserve[position.mover] += count(returned) + count(returned & position.gipfs);
  for (Bitboard& pieces : position.pieces.items) pieces &= ~spots;
  position.gipfs &= ~spots;
}

// Takes the entering piece from the mover's reserve.
inline void pay_for_entry(Position& position, bool enters_gipf) {
  position.reserve[position.mover] -= enters_gipf ? 2 : 1;
  if (position.entry[position.mover] == GipfEntry::kClosed) return;
  const int most = enters_gipf ? position.most_entries(position.mover) : 1;
  position.set_entries(position.mover, position.least_entries(position.mover) - 1,
                       most < kMaxGipfs ? most - 1 : most);
}

inline void push_piece(Position& position, Push push, bool enters_gipf) {
  const LineShift line_shift(push, position.occupied());
  for (Bitboard& pieces : position.pieces.items) pieces = line_shift.moved(pieces);
  position.pieces[position.mover] |= line_shift.entry();
  position.gipfs = line_shift.moved(position.gipfs) | (enters_gipf ? line_shift.entry() : 0);
  pay_for_entry(position, enters_gipf);
}

// Returns whether play() is safe for a turn from outside. The turn may still be illegal.
inline bool can_play(const Position& position, Turn turn) {
  return !turn.has_push() || is_open(turn.push(), position.occupied() & ~turn.taken_before());
}

// Returns the position after a legal turn.
inline Position play(Position position, Turn turn) {
  if (turn.taken_before() != 0) take(position, turn.taken_before());
  if (turn.has_push()) push_piece(position, turn.push(), turn.enters_gipf());
  if (turn.taken_after() != 0) take(position, turn.taken_after());
  position.mover = opponent(position.mover);
  return position;
}

inline bool can_enter(const Position& position, bool gipf) {
  const GipfEntry entry = position.entry[position.mover];
  const int reserve = position.reserve[position.mover];
  return gipf ? entry != GipfEntry::kClosed && reserve >= 2
              : entry != GipfEntry::kMust && reserve >= 1;
}

}  // namespace gipfel
