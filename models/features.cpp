#include "models/features.h"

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
  int first_row = 0;

  int digits(Bitboard pieces) const { return kTernary[((pieces & spots) * multiplier) >> shift]; }
};

constexpr auto kGathers = [] {
  std::array<LineGather, kLineCount> gathers{};
  int first_row = 0;
  for (int line = 0; line < kLineCount; ++line) {
    LineGather& gather = gathers[line];
    gather = {kLines[line].spots, 0, 64 - count(kLines[line].spots), first_row};
    int target = gather.shift;
    int patterns = 1;
    for_each_spot(gather.spots, [&](Spot spot) {
      gather.multiplier |= uint64_t{1} << (target++ - static_cast<int>(spot));
      patterns *= 3;
    });
    first_row += patterns;
  }
  return gathers;
}();

}  // namespace

std::array<uint16_t, kCounterCount> counter_rows(const Position& position) {
  std::array<uint16_t, kCounterCount> rows{};
  size_t next = 0;
  int first = 0;
  const auto add = [&](int value, int most) {
    rows[next++] = static_cast<uint16_t>(first + value);
    first += most + 1;
  };
  ByColour<int> material;
  for (const Colour side : {position.mover, opponent(position.mover)}) {
    const int gipfs = count(position.pieces[side] & position.gipfs);
    material[side] = position.reserve[side] + count(position.pieces[side]) + gipfs;
    add(position.reserve[side], kMaxMaterial);
    add(material[side], kMaxMaterial);
    add(gipfs, kMaxGipfs);
    add(static_cast<int>(position.entry[side]), 2);
  }
  add(kMaxMaterial + material[position.mover] - material[opponent(position.mover)], 0);
  return rows;
}

LineFeatures::LineFeatures(const Position& position) {
  const Bitboard own = position.own();
  const Bitboard other = position.other();
  uint16_t* row = rows_.data();
#pragma GCC unroll 21
  for (const LineGather& line : kGathers) {
    *row++ = static_cast<uint16_t>(line.first_row + line.digits(own) + 2 * line.digits(other));
  }
  for (const uint16_t counter : counter_rows(position)) *row++ = kFirstCounterRow + counter;
  for_each_spot(position.gipfs, [&](Spot spot) {
    *row++ = kFirstGipfRow + ((own & bit(spot)) != 0 ? 0 : kSpotCount) + ordinal(spot);
  });
  size_ = static_cast<uint16_t>(row - rows_.data());
}

}  // namespace gipfel
