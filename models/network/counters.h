#pragma once

#include <array>
#include <numeric>

#include "core/position.h"

namespace gipfel {

// The one-hot counters are each side's reserve, material, GIPF pieces and entry flag, then the
// difference in material.
inline constexpr int kCounterCount = 9;
inline constexpr std::array<int, kCounterCount> kRowsOfCounters{
    kMaxMaterial + 1,    kMaxMaterial + 1, kMaxGipfs + 1, 3,
    kMaxMaterial + 1,    kMaxMaterial + 1, kMaxGipfs + 1, 3,
    2 * kMaxMaterial + 1};
inline constexpr int kCounterRows =
    std::accumulate(kRowsOfCounters.begin(), kRowsOfCounters.end(), 0);
// `unseen` is the material that a Position does not show, the mover's first.
std::array<uint16_t, kCounterCount> counter_rows(const Position& position,
                                                 std::array<int, 2> unseen = {});

}  // namespace gipfel
