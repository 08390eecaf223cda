#include "models/line/features.h"

namespace gipfel {
namespace {

constexpr auto kTernary = [] {
  std::array<uint16_t, 128> digits{};
  for (size_t bits = 1; bits < digits.size(); ++bits) {
    digits[bits] = static_cast<uint16_t>(3 * digits[bits >> 1] + (bits & 1));
  }
  return digits;
}();

// One multiplication packs a line's bits into the top of a word, without needing pext.
struct LineGather {
  Bitboard spots = 0;
  uint64_t multiplier = 0;
  int shift = 0;
  int first_pattern = 0;

  int digits(Bitboard pieces) const { return kTernary[((pieces & spots) * multiplier) >> shift]; }
};

constexpr auto kGathers = [] {
  std::array<LineGather, kLineCount> gathers{};
  for (int line = 0; line < kLineCount; ++line) {
    LineGather& gather = gathers[line];
    gather = {kLines[line].spots, 0, 64 - count(kLines[line].spots),
              first_pattern(count(kLines[line].spots))};
    int target = gather.shift;
    for_each_spot(gather.spots, [&](Spot spot) {
      gather.multiplier |= uint64_t{1} << (target++ - static_cast<int>(spot));
    });
  }
  return gathers;
}();

constexpr uint8_t appearance(int pattern, int length) {
  uint8_t place = 0;
  for (; pattern % 3 == 1; pattern /= 3) ++place;
  return pattern % 3 == 0 && place < length ? place : kLongestLine;
}

constexpr auto kPatterns = [] {
  std::array<Pattern, kPatternCount> patterns{};
  uint16_t rows = 0;
  for (int length = kShortestLine; length <= kLongestLine; ++length) {
    const int first = first_pattern(length);
    for (int pattern = 0; pattern < first_pattern(length + 1) - first; ++pattern) {
      int reverse = 0;
      for (int i = 0, rest = pattern; i < length; ++i, rest /= 3) reverse = 3 * reverse + rest % 3;
      Pattern& entry = patterns[first + pattern];
      entry =
          reverse < pattern
              ? patterns[first + reverse]
              : Pattern{rows++, false, {appearance(pattern, length), appearance(reverse, length)}};
      entry.is_reversed = reverse < pattern;
    }
  }
  return patterns;
}();
static_assert(kPatterns.back().row == kPatternRows - 1);

// As one word, a lookup is copied and given its line's push in one addition.
constexpr uint32_t packed_lookup(int row, int push, int distances) {
  return std::bit_cast<uint32_t>(LineFeatures::LineLookup{
      static_cast<uint16_t>(row), static_cast<uint8_t>(push), static_cast<uint8_t>(distances)});
}

constexpr auto kLookups = [] {
  std::array<uint32_t, kPatternCount> lookups{};
  for (size_t i = 0; const auto& [row, is_reversed, appearances] : kPatterns)
    lookups[i++] = packed_lookup(row, is_reversed ? 1 : 0, appearances[0] | appearances[1] << 4);
  return lookups;
}();

}  // namespace

const Pattern& pattern_numbered(int number) { return kPatterns[number]; }

// Adds the spot to the marked ones, with a GIPF piece's mark if it holds one.
LineFeatures::MarkedSpot& LineFeatures::mark_spot(const Position& position, Spot spot) {
  MarkedSpot& marked = marked_[marked_count_++];
  marked.unit = static_cast<uint8_t>(ordinal(spot));
  marked.count = (position.gipfs & bit(spot)) != 0 ? 1 : 0;
  marked.all_rows[0] =
      kUnitKinds[marked.unit] + ((position.own() & bit(spot)) != 0 ? 0 : kSpotKinds);
  return marked;
}

void LineFeatures::set(const Position& position) {
  set_tops(position, {});
  for_each_spot(position.gipfs, [&](Spot spot) { mark_spot(position, spot); });
}

void LineFeatures::set(const StackPosition& position) {
  const StackInputs inputs(position);
  set_tops(position,
           {inputs.counters[kFirstUnseenCounter], inputs.counters[kFirstUnseenCounter + 1]});
  for_each_spot(position.gipfs | inputs.special, [&](Spot spot) {
    MarkedSpot& marked = mark_spot(position, spot);
    for (int slot = 0; slot < kStackSlots; ++slot) {
      const int row =
          stack_mark_row(marked.unit, slot, inputs.stacks[marked.unit * kStackSlots + slot]);
      if (row != kNoRow) marked.all_rows[marked.count++] = static_cast<uint8_t>(row);
    }
  });
  for (int counter = 0; counter < kFirstUnseenCounter; ++counter) {
    const int row = stack_counter_row(counter, inputs.counters[counter]);
    if (row != kNoRow) counters_[counter_count_++] = static_cast<uint16_t>(row);
  }
  // Another choice of take may keep a loaded piece that this position lacks.
  planes |= (1 << kFirstLoadedPlane) - (1 << kBasePlaneCount);
  for (const Potential kind : kPotentials) {
    if (position.hands[position.mover][kind] > 0) planes |= 1 << plane_of(loaded_type(kind));
  }
}

void LineFeatures::set_tops(const Position& position, std::array<int, 2> unseen) {
  std::ranges::copy(counter_rows(position, unseen), counters_.begin());
  counter_count_ = kCounterCount;
  marked_count_ = 0;
  const bool gipf_may_enter = position.entry[position.mover] != GipfEntry::kClosed;
  planes = 1 << kSinglePlane | (gipf_may_enter ? 1 << kGipfPlane : 0);
  const Bitboard own = position.own();
  const Bitboard other = position.other();
#pragma GCC unroll 21
  for (int line = 0; line < kLineCount; ++line) {
    const LineGather& gather = kGathers[line];
    const uint32_t lookup =
        kLookups[gather.first_pattern + gather.digits(own) + 2 * gather.digits(other)];
    lines[line] = std::bit_cast<LineFeatures::LineLookup>(lookup + packed_lookup(0, 2 * line, 0));
  }
}

}  // namespace gipfel
