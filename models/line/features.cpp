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

}  // namespace

const Pattern& pattern_numbered(int number) { return kPatterns[number]; }

LineFeatures::LineFeatures(const Position& position)
    : counters(counter_rows(position)),
      own(position.own()),
      gipfs(position.gipfs),
      gipf_may_enter(position.entry[position.mover] != GipfEntry::kClosed) {
  const Bitboard other = position.other();
#pragma GCC unroll 21
  for (int line = 0; line < kLineCount; ++line) {
    const LineGather& gather = kGathers[line];
    const Pattern& pattern =
        kPatterns[gather.first_pattern + gather.digits(own) + 2 * gather.digits(other)];
    const int push = 2 * line + (pattern.is_reversed ? 1 : 0);
    lines[line].row = pattern.row;
    lines[line].push = static_cast<uint8_t>(push);
    lines[line].appearances[0] = kLanes[push].spots[pattern.appearances[0]];
    lines[line].appearances[1] = kLanes[push ^ 1].spots[pattern.appearances[1]];
  }
}

}  // namespace gipfel
