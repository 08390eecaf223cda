#pragma once

#include "core/rows.h"

// A survey plays all seven pushes from one side of the board at once, on one set of bitboards, to
// find the few that make a row. It identifies each push by its landing spot.
namespace gipfel {

// Returns, for each direction, the spots where one more piece would make a row across it.
template <int RowLength>
std::array<Bitboard, 3> crossing_row_spots(Bitboard pieces) {
  std::array<Bitboard, 3> along{};
  for (int direction = 0; direction < 3; ++direction) {
    // Entry n holds the spots that have n pieces next in line below them, or above them.
    std::array<Bitboard, RowLength> below{kAllSpots};
    std::array<Bitboard, RowLength> above{kAllSpots};
    for (int n = 1; n < RowLength; ++n) {
      below[n] = below[n - 1] & (pieces << (n * kSteps[direction]));
      above[n] = above[n - 1] & (pieces >> (n * kSteps[direction]));
    }
    for (int n = 0; n < RowLength; ++n) along[direction] |= below[n] & above[RowLength - 1 - n];
  }
  return {along[1] | along[2], along[0] | along[2], along[0] | along[1]};
}

struct SurveyedSide {
  Bitboard landings = 0;     // A full line has no landing.
  Bitboard appearances = 0;  // the landings of pushes that move only pieces like the one entering
  Bitboard row_makers = 0;   // the landings of pushes that make a row, of either colour
};

constexpr int side_number(Push push) { return 2 * line_of(push).direction + (rises(push) ? 0 : 1); }

template <int RowLength>
class PushSurvey {
 public:
  PushSurvey(const Position& position, bool enters_gipf)
      : own_(position.own()),
        other_(position.other()),
        alike_(own_ & (enters_gipf ? position.gipfs : ~position.gipfs)),
        own_crossings_(crossing_row_spots<RowLength>(own_)),
        other_crossings_(crossing_row_spots<RowLength>(other_)) {}

  // The sides are in the order of side_number.
  std::array<SurveyedSide, 6> sides() const {
    return {side<0, true>(),  side<0, false>(), side<1, true>(),
            side<1, false>(), side<2, true>(),  side<2, false>()};
  }

 private:
  // A row that stood before the push may or may not count as made by it.
  template <int Direction, bool Rises>
  SurveyedSide side() const {
    constexpr int kStep = kSteps[Direction];
    const auto forward = [](Bitboard spots, int steps) {
      return Rises ? spots << (steps * kStep) : spots >> (steps * kStep);
    };
    // Returns `from`, and all that it reaches by stepping forward off the spots of `through`.
    const auto slide = [&](Bitboard from, Bitboard through) {
      for (const int steps : {1, 2, 4}) {
        from |= forward(from & through, steps);
        through &= Rises ? through >> (steps * kStep) : through << (steps * kStep);
      }
      return from;
    };
    const Bitboard entries = kAllSpots & ~forward(kAllSpots, 1);
    const Bitboard occupied = own_ | other_;
    const Bitboard empty = kAllSpots & ~occupied;
    const Bitboard changed = slide(entries, occupied) & kAllSpots;
    const Bitboard chains = changed & occupied;
    const auto moved = [&](Bitboard pieces) {
      return (pieces & ~changed) | (forward(pieces & chains, 1) & kAllSpots);
    };
    const Bitboard own = moved(own_) | entries;
    const Bitboard other = moved(other_);

    // A new row along the line starts, as seen from the entry, on a spot that changed.
    const Bitboard starts = run_starts(own, kStep, RowLength) | run_starts(other, kStep, RowLength);
    const Bitboard rows = (own & own_crossings_[Direction]) |
                          (other & other_crossings_[Direction]) |
                          (Rises ? starts : starts << ((RowLength - 1) * kStep));
    return {changed & empty, slide(entries, alike_) & empty,
            slide(rows & changed, occupied) & empty};
  }

  Bitboard own_;
  Bitboard other_;
  Bitboard alike_;
  std::array<Bitboard, 3> own_crossings_;
  std::array<Bitboard, 3> other_crossings_;
};

}  // namespace gipfel
