#pragma once

#include <span>
#include <vector>

#include "core/position.h"
#include "core/potentials/piece.h"

namespace gipfel {

struct CoveredPiece {
  Spot spot{};
  Piece piece;

  bool operator==(const CoveredPiece&) const = default;
};

// Each cover spends a DVONN or a PÜNCT potential.
inline constexpr size_t kMaxCovered = 4 * kMaxPotentials;

// This is a position with potentials. Its base class holds what shows from above, with every top
// piece but a GIPF piece as a single. That is enough to find rows, and to tell who has no GIPF
// piece.
class StackPosition : public Position {
 public:
  StackPosition() = default;
  StackPosition(const Position& plain) : Position(plain) {}

  ByColour<Hand> hands;

  const Position& tops() const { return *this; }
  // Returns whether there are no potentials and no stacks, so that tops() is the whole position.
  bool is_plain() const {
    return (with_potentials() | covered_count_) == 0 && hands == ByColour<Hand>{};
  }

  // Returns the top pieces of both colours that are or carry a potential.
  Bitboard with_potentials() const { return kind_bits_[0] | kind_bits_[1] | kind_bits_[2]; }
  Bitboard loaded() const { return loaded_; }
  // These bitboards hold each top piece's kind of potential plus one, in binary.
  const std::array<Bitboard, 3>& kind_bits() const { return kind_bits_; }
  Bitboard used() const { return with_potentials() & ~loaded_; }
  Bitboard singles() const { return occupied() & ~gipfs & ~with_potentials(); }
  // Returns the top pieces with that kind of potential, whether loaded or used.
  Bitboard with(Potential kind) const {
    Bitboard spots = kAllSpots;
    for (int digit = 0; digit < 3; ++digit)
      spots &= (((static_cast<int>(kind) + 1) >> digit) & 1) != 0 ? kind_bits_[digit]
                                                                  : ~kind_bits_[digit];
    return spots;
  }
  Bitboard of_type(PieceType type) const;

  // The spot must be occupied.
  Piece top(Spot spot) const;
  // The covered pieces are ordered by spot, and within a stack from the top down.
  std::span<const CoveredPiece> covered() const { return {covered_.data(), covered_count_}; }
  Bitboard stacks() const;
  uint64_t hash_of_covered(uint64_t seed) const {
    for (const auto& [spot, piece] : covered())
      seed =
          scramble(seed + 1 + static_cast<uint64_t>(spot) + 64 * static_cast<uint64_t>(piece.type));
    return seed;
  }
  // Returns the spot's pieces from the top down.
  std::vector<Piece> pieces_on(Spot spot) const;

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): code for both games calls these
  // The worth of the reserve and of all pieces on the board, covered ones too.
  int material(Colour colour) const;
  uint64_t hash() const;
  uint64_t key() const { return hash(); }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)
  // Potentials that are in the game: in hand, loaded or used.
  Hand potentials(Colour colour) const;
  int covered_gipfs(Colour colour) const;

  // Puts the piece on top of whatever is on the spot.
  void put(Spot spot, Piece piece);
  // Removes the potential from a loaded piece, and leaves its single.
  void unload(Spot spot) { clear_potentials(bit(spot)); }
  // Moves the line's pieces on, and leaves its entry empty.
  void shift(const LineShift& line_shift);
  // Removes the top pieces of `spots`, and each piece of covered() whose bit is set in `beneath`.
  void remove(Bitboard spots, uint32_t beneath);

  bool operator==(const StackPosition&) const = default;

 private:
  void clear_potentials(Bitboard spots) {
    loaded_ &= ~spots;
    for (Bitboard& bits : kind_bits_) bits &= ~spots;
  }
  void clear_tops(Bitboard spots);

  uint8_t covered_count_ = 0;
  std::array<CoveredPiece, kMaxCovered> covered_{};  // The unused entries stay blank.
  Bitboard loaded_ = 0;
  std::array<Bitboard, 3> kind_bits_{};
};

}  // namespace gipfel
