#pragma once

#include "base/random.h"
#include "core/board.h"

namespace gipfel {

// This says whether a player can still bring GIPF pieces in.
enum class GipfEntry : uint8_t { kClosed, kMay, kMust };

// A side can own at most this many pieces, with a GIPF piece counted as two.
inline constexpr int kMaxMaterial = 30;
inline constexpr int kMaxGipfs = kMaxMaterial / 2;

// A variant adds these counts to a GipfEntry. Both are zero under the official rules.
struct EntryQuota {
  uint8_t more_owed : 4 = 0;  // GIPF pieces that must enter after the next one
  uint8_t most_left : 4 = 0;  // 0 if there is no limit

  bool operator==(const EntryQuota&) const = default;
};

// A position is the state of the game before step 1 of the mover's turn.
struct Position {
  ByColour<Bitboard> pieces;
  Bitboard gipfs = 0;  // the GIPF pieces of both colours
  ByColour<uint8_t> reserve;
  ByColour<GipfEntry> entry;
  ByColour<EntryQuota> quota;
  Colour mover = Colour::kWhite;

  Bitboard own() const { return pieces[mover]; }
  Bitboard other() const { return pieces[opponent(mover)]; }
  Bitboard occupied() const { return pieces.items[0] | pieces.items[1]; }

  // Counts a side's pieces on the board and in reserve, with a GIPF piece as two.
  int material(Colour colour) const {
    return reserve[colour] + count(pieces[colour]) + count(pieces[colour] & gipfs);
  }

  // These return how many more GIPF pieces the side must bring in, and how many it may. kMaxGipfs
  // stands for no limit.
  int least_entries(Colour side) const {
    return entry[side] == GipfEntry::kMust ? 1 + quota[side].more_owed : 0;
  }
  int most_entries(Colour side) const {
    if (entry[side] == GipfEntry::kClosed) return 0;
    return quota[side].most_left == 0 ? kMaxGipfs : quota[side].most_left;
  }
  void set_entries(Colour side, int least, int most) {
    const GipfEntry open = least > 0 ? GipfEntry::kMust : GipfEntry::kMay;
    entry[side] = most > 0 ? open : GipfEntry::kClosed;
    quota[side].more_owed = least > 0 ? least - 1 : 0;
    quota[side].most_left = most < kMaxGipfs ? most : 0;
  }

  // A position without GIPF pieces, and with none to enter, is played under the Basic rules.
  bool has_gipf_rules() const { return gipfs != 0 || entry != ByColour<GipfEntry>{}; }

  bool has_lost_last_gipf(Colour colour) const {
    return (pieces[colour] & gipfs) == 0 && has_gipf_rules() && entry[colour] != GipfEntry::kMust;
  }

  // This hash must never change, since seeds and stored results depend on it.
  uint64_t hash() const {
    return scramble(scramble(pieces.items[0] + packed_counters() * kGoldenRatio) +
                    3 * scramble(pieces.items[1] + scramble(gipfs + kGoldenRatio)));
  }
  // Returns a quicker hash, for hash tables.
  uint64_t key() const {
    return hash_pair(pieces.items[0], pieces.items[1], 0) + hash_pair(gipfs, packed_counters(), 1);
  }
  uint64_t packed_counters() const {
    return std::bit_cast<uint16_t>(reserve) | uint64_t{std::bit_cast<uint16_t>(entry)} << 16 |
           static_cast<uint64_t>(mover) << 32 | uint64_t{std::bit_cast<uint16_t>(quota)} << 40;
  }

  bool operator==(const Position&) const = default;
};

}  // namespace gipfel
