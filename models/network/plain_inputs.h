#pragma once

#include "core/position.h"

namespace gipfel {

// A spot is empty or holds, in this order: the mover's single, the opponent's single, the mover's
// GIPF piece or the opponent's GIPF piece.
inline constexpr int kSpotStates = 5;
inline constexpr int kPlainCounters = 4;

// PlainInputs encodes a position from the mover's side, as an exported or outside network takes it.
struct PlainInputs {
  std::array<int32_t, kSpotCount> board{};
  // The counters are the two reserves, and then the two GipfEntry values.
  std::array<int32_t, kPlainCounters> counters{};

  explicit PlainInputs(const Position& position) {
    for_each_spot(position.occupied(), [&](Spot spot) {
      board[ordinal(spot)] =
          ((position.own() & bit(spot)) != 0 ? 1 : 2) + ((position.gipfs & bit(spot)) != 0 ? 2 : 0);
    });
    const Colour other = opponent(position.mover);
    counters = {position.reserve[position.mover], position.reserve[other],
                static_cast<int32_t>(position.entry[position.mover]),
                static_cast<int32_t>(position.entry[other])};
  }
};

}  // namespace gipfel
