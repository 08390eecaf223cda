#pragma once

#include <span>

#include "core/potentials/stack_encoding.h"
#include "models/line/rays.h"
#include "models/network/counters.h"
#include "models/network/stack_inputs.h"

// The `line` network's inputs are rows of embedding tables, chosen from the mover's side of the
// board.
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

// All lines of a length share one row for a pattern and its reverse, so the rows are the same under
// every symmetry.
inline constexpr int kPatternRows = (kPatternCount + 9 + 27 + 27 + 81) / 2;

struct Pattern {
  uint16_t row = 0;
  bool is_reversed = false;  // If true, the row reads the line from its highest spot.
  // For each of the row's two pushes, this is the distance from the entry at which a piece appears.
  // It is kLongestLine if the push moves any piece but the mover's.
  std::array<uint8_t, 2> appearances{};
};
const Pattern& pattern_numbered(int number);

// A row's slots are vectors. The first ones are added to the line's spots. Then the push from each
// end has a bias, and a gate for each spot. Both pushes list their spots in the row's order.
inline constexpr int kPushSlots = 1 + kLongestLine;
inline constexpr int kForwardSlot = kLongestLine;
inline constexpr int kBackwardSlot = kForwardSlot + kPushSlots;
inline constexpr int kSlots = kBackwardSlot + kPushSlots;

// A mark is an embedding that is added to a spot. A GIPF piece has one for each owner and each kind
// of spot.
inline constexpr int kMarkRows = 2 * kSpotKinds;
constexpr bool is_gipf_mark(int row) { return row < kMarkRows; }

// With potentials, each slot of StackInputs adds a mark too. The mark of a top piece with a
// potential, or of a reach, depends on the spot's kind. That of a covered piece depends on its
// depth.
inline constexpr int kFirstReachMark =
    kMarkRows + 2 * (kPieceTypeCount - kFirstLoaded) * kSpotKinds;
inline constexpr int kFirstCoveredMark = kFirstReachMark + kReachCodes * kSpotKinds;
constexpr int mark_rows(bool potentials) {
  return potentials ? kFirstCoveredMark + 2 * kPieceCodes : kMarkRows;
}
inline constexpr int kNoRow = -1;
constexpr int stack_mark_row(int unit, int slot, int code) {
  if (code == 0) return kNoRow;
  if (slot == kReachSlot) return kFirstReachMark + (code - 1) * kSpotKinds + kUnitKinds[unit];
  if (slot > 0) return kFirstCoveredMark + (slot - 1) * kPieceCodes + code - 1;
  const int owner = (code - 1) / kPieceTypeCount;
  const int type = (code - 1) % kPieceTypeCount;
  if (type < kFirstLoaded) return kNoRow;
  return kMarkRows + (2 * (type - kFirstLoaded) + owner) * kSpotKinds + kUnitKinds[unit];
}

// With potentials, the hands and the covered GIPF pieces have counters too.
constexpr int stack_counter_row(int counter, int value) {
  return value == 0
             ? kNoRow
             : first_counter_row(kCounterCount + counter) + std::min(value, kMaxPotentials) - 1;
}
constexpr int max_counters(bool potentials) {
  return kCounterCount + (potentials ? kFirstUnseenCounter : 0);
}
constexpr int counter_table_rows(bool potentials) {
  return first_counter_row(max_counters(potentials));
}
constexpr int max_marks(bool potentials) { return potentials ? kStackSlots : 1; }

// A position without potentials has the same features whether or not the network supports them.
class LineFeatures {
 public:
  struct LineLookup {
    uint16_t row;
    uint8_t push;       // This push runs in the row's order, and `push ^ 1` runs against it.
    uint8_t distances;  // Each half is one of Pattern::appearances.

    // Returns the unit that the push `push ^ end` fills, or kSpareUnit.
    int appearance(int end) const { return kRays[push ^ end].spots[(distances >> 4 * end) & 15]; }
  };
  struct MarkedSpot {
    uint8_t unit;
    uint8_t count;
    std::array<uint8_t, kStackSlots> all_rows;

    std::span<const uint8_t> rows() const { return {all_rows.data(), count}; }
  };

  LineFeatures() = default;
  explicit LineFeatures(const Position& position) { set(position); }
  explicit LineFeatures(const AnyPosition& position) {
    std::visit([this](const auto& each) { set(each); }, position);
  }
  explicit LineFeatures(const StackPosition& position) { set(position); }

  void set(const Position& position);
  void set(const StackPosition& position);

  std::span<const MarkedSpot> marked() const { return {marked_.data(), marked_count_}; }
  // Calls `visit(unit, row)` for each mark.
  template <typename Visit>
  void for_each_mark(const Visit& visit) const {
    for (const MarkedSpot& spot : marked()) {
      for (const int row : spot.rows()) visit(spot.unit, row);
    }
  }
  // Calls `visit(row, place)` with the pattern's row of each of the spot's three lines, and the
  // spot's place in that row.
  template <typename Visit>
  void for_each_crossing(int spot, const Visit& visit) const {
    for (const Crossing& crossing : kCrossings[spot]) {
      const LineLookup& line = lines[crossing.line];
      visit(line.row, crossing.places[line.push & 1]);
    }
  }
  std::span<const uint16_t> counters() const { return {counters_.data(), counter_count_}; }
  template <typename Visit>
  void for_each_plane(const Visit& visit) const {
    for (uint32_t rest = planes; rest != 0; rest &= rest - 1) visit(std::countr_zero(rest));
  }

  std::array<LineLookup, kLineCount> lines;
  uint32_t planes;  // Each Plane that the mover's turns may need has its bit set.

 private:
  void set_tops(const Position& position, std::array<int, 2> unseen);
  MarkedSpot& mark_spot(const Position& position, Spot spot);

  uint8_t counter_count_;
  uint8_t marked_count_;
  std::array<uint16_t, max_counters(true)> counters_;
  std::array<MarkedSpot, kSpotCount> marked_;
};

}  // namespace gipfel
