#pragma once

#include "base/random.h"
#include "core/board.h"

namespace gipfel {

// Whether a player can still bring GIPF pieces in.
enum class GipfEntry : uint8_t { kClosed, kMay, kMust };

// The most pieces that a side can own, with a GIPF piece as two.
inline constexpr int kMaxMaterial = 30;

// The state before step 1 of the mover's turn.
struct Position {
  ByColour<Bitboard> pieces;
  Bitboard gipfs = 0;  // of both colours
  ByColour<uint8_t> reserve;
  ByColour<GipfEntry> entry;
  Colour mover = Colour::kWhite;

  Bitboard own() const { return pieces[mover]; }
  Bitboard other() const { return pieces[opponent(mover)]; }
  Bitboard occupied() const { return pieces.items[0] | pieces.items[1]; }

  // On the board and in reserve, with a GIPF piece as two.
  int material(Colour colour) const {
    return reserve[colour] + count(pieces[colour]) + count(pieces[colour] & gipfs);
  }

  // Otherwise the position is played under Basic.
  bool has_gipf_rules() const { return gipfs != 0 || entry != ByColour<GipfEntry>{}; }

  bool has_lost_last_gipf(Colour colour) const {
    return (pieces[colour] & gipfs) == 0 && has_gipf_rules() && entry[colour] != GipfEntry::kMust;
  }

  uint64_t hash() const {
    const uint64_t counters = std::bit_cast<uint16_t>(reserve) |
                              uint64_t{std::bit_cast<uint16_t>(entry)} << 16 |
                              static_cast<uint64_t>(mover) << 32;
    return scramble(scramble(pieces.items[0] + counters * kGoldenRatio) +
                    3 * scramble(pieces.items[1] + scramble(gipfs + kGoldenRatio)));
  }

  bool operator==(const Position&) const = default;
};

}  // namespace gipfel
