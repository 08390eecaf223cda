#pragma once

#include "models/line/lanes.h"
#include "models/network/counters.h"

// The `line` network's inputs: rows of tables, chosen from the mover's side of the board.
namespace gipfel {

// A line's pattern is a base-3 number (0 empty, 1 own, 2 other) with its lowest spot as the lowest
// digit. Patterns are numbered by the line's length, and then by that number.
constexpr int first_pattern(int length) {
  int patterns = 0;
  for (int shorter = kShortestLine, each = 81; shorter < length; ++shorter, each *= 3)
    patterns += each;
  return patterns;
}
inline constexpr int kPatternCount = first_pattern(kLongestLine + 1);

// All lines of a length share one row for a pattern and its reverse, so every symmetry does.
inline constexpr int kPatternRows = (kPatternCount + 9 + 27 + 27 + 81) / 2;

struct Pattern {
  uint16_t row = 0;
  bool is_reversed = false;  // Then the row reads the line from its highest spot.
  // For the row's two pushes, how far from the entry the piece appears if only own pieces move;
  // otherwise kLongestLine.
  std::array<uint8_t, 2> appearances{};
};
const Pattern& pattern_numbered(int number);

// A row's vectors: what it adds to each spot of the line, and then for the push from each end a
// bias and a gate for each spot. Spots are in the row's order for both.
inline constexpr int kPushSlots = 1 + kLongestLine;
inline constexpr int kForwardSlot = kLongestLine;
inline constexpr int kBackwardSlot = kForwardSlot + kPushSlots;
inline constexpr int kSlots = kBackwardSlot + kPushSlots;

// What a GIPF piece adds to its spot: by owner, and by the spot's kind.
inline constexpr int kMarkRows = 2 * kSpotKinds;

struct LineFeatures {
  struct Reading {
    uint16_t row;
    uint8_t push;  // the one that runs in the row's order; the other is `push ^ 1`
    std::array<uint8_t, 2> appearances;  // the spot's unit for each, or kSpareUnit
  };

  LineFeatures() = default;
  explicit LineFeatures(const Position& position);

  // Calls `visit(unit, row)` for each GIPF piece.
  template <typename Visit>
  void for_each_mark(const Visit& visit) const {
    for_each_spot(gipfs, [&](Spot spot) {
      visit(ordinal(spot), kUnitKinds[ordinal(spot)] + ((own & bit(spot)) != 0 ? 0 : kSpotKinds));
    });
  }

  std::array<Reading, kLineCount> lines;
  std::array<uint16_t, kCounterCount> counters;
  Bitboard own;
  Bitboard gipfs;
  bool gipf_may_enter;
};

}  // namespace gipfel
