#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <string_view>

#include "core/hand.h"
#include "core/position.h"

namespace gipfel {

// The one-hot counters are each side's reserve, material, GIPF pieces and entry flag, then the
// difference in material.
inline constexpr int kCounterCount = 9;
inline constexpr std::array<int, kCounterCount> kRowsOfCounters{
    kMaxMaterial + 1,    kMaxMaterial + 1, kMaxGipfs + 1, 3,
    kMaxMaterial + 1,    kMaxMaterial + 1, kMaxGipfs + 1, 3,
    2 * kMaxMaterial + 1};
// The name of each table of counters ends in this.
inline constexpr std::string_view kCounterTable = "counters";

// The counters of potentials follow those of the base game, with a row for each count above zero.
constexpr int first_counter_row(int counter) {
  const int base = std::min(counter, kCounterCount);
  return std::accumulate(kRowsOfCounters.begin(), kRowsOfCounters.begin() + base, 0) +
         (counter - base) * kMaxPotentials;
}
inline constexpr int kCounterRows = first_counter_row(kCounterCount);

// `unseen` is the material that a Position does not show, the mover's first.
std::array<uint16_t, kCounterCount> counter_rows(const Position& position,
                                                 std::array<int, 2> unseen = {});

}  // namespace gipfel
