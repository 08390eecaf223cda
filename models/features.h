#pragma once

#include <span>

#include "core/position.h"

// The networks' inputs: rows of a table, chosen from the mover's side of the board.
namespace gipfel {

// One-hot counters: each side's reserve, material, GIPF pieces and entry flag, then the difference
// in material.
inline constexpr int kCounterCount = 9;
inline constexpr int kRowsPerSide = 2 * (kMaxMaterial + 1) + (kMaxGipfs + 1) + 3;
inline constexpr int kCounterRows = 2 * kRowsPerSide + 2 * kMaxMaterial + 1;
std::array<uint16_t, kCounterCount> counter_rows(const Position& position);

// The `line` network's table: every line's patterns, then own and other GIPF spots, then counters.
inline constexpr int kPatternRows = 6 * (81 + 243 + 729) + 3 * 2187;
inline constexpr int kFirstGipfRow = kPatternRows;
inline constexpr int kFirstCounterRow = kFirstGipfRow + 2 * kSpotCount;
inline constexpr int kTableRows = kFirstCounterRow + kCounterRows;

class LineFeatures {
 public:
  LineFeatures() = default;
  explicit LineFeatures(const Position& position);

  // One pattern for each line comes first. A pattern is a base-3 number (0 empty, 1 own, 2 other)
  // with the line's lowest spot as its lowest digit.
  std::span<const uint16_t> rows() const { return {rows_.data(), size_}; }

 private:
  std::array<uint16_t, kLineCount + kCounterCount + 2 * kMaxGipfs> rows_;
  uint16_t size_ = 0;
};

}  // namespace gipfel
