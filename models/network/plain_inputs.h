#pragma once

#include "core/position.h"

namespace gipfel {

// Empty, own single, other single, own GIPF piece, other GIPF piece.
inline constexpr int kSpotStates = 5;
inline constexpr int kPlainCounters = 4;

// A position as programs outside see it, from the mover's side: the inputs of an ONNX export.
struct PlainInputs {
  std::array<int32_t, kSpotCount> board{};
  std::array<int32_t, kPlainCounters> counters{};  // the reserves, then the GipfEntry values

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
