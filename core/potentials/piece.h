#pragma once

#include "core/board.h"
#include "core/hand.h"

namespace gipfel {

// After these two types come a loaded piece of each kind, and then a used potential of each kind.
enum class PieceType : uint8_t { kSingle, kGipf };
inline constexpr int kFirstLoaded = 2;
inline constexpr int kFirstUsed = kFirstLoaded + kPotentialCount;
inline constexpr int kPieceTypeCount = kFirstUsed + kPotentialCount;

constexpr PieceType loaded_type(Potential kind) {
  return static_cast<PieceType>(kFirstLoaded + static_cast<int>(kind));
}
constexpr PieceType used_type(Potential kind) {
  return static_cast<PieceType>(kFirstUsed + static_cast<int>(kind));
}
constexpr bool has_potential(PieceType type) { return static_cast<int>(type) >= kFirstLoaded; }
constexpr bool is_used(PieceType type) { return static_cast<int>(type) >= kFirstUsed; }
constexpr bool is_loaded(PieceType type) { return has_potential(type) && !is_used(type); }
// The type must be a loaded piece or a used potential.
constexpr Potential potential_of(PieceType type) {
  return static_cast<Potential>(static_cast<int>(type) -
                                (is_used(type) ? kFirstUsed : kFirstLoaded));
}
// Returns what such a piece costs from the reserve, and returns to it when it is taken.
constexpr int worth(PieceType type) {
  if (is_used(type)) return 0;
  return type == PieceType::kGipf ? 2 : 1;
}

struct Piece {
  Colour colour : 1 = Colour::kWhite;
  PieceType type : 7 = PieceType::kSingle;

  // Piece has constructors, since GCC cannot convert a braced list to an aggregate with such
  // bit-fields.
  Piece() = default;
  constexpr Piece(Colour its_colour, PieceType its_type) : colour(its_colour), type(its_type) {}

  bool operator==(const Piece&) const = default;
};

// Returns whether any move can put `upper` on top of `lower`.
constexpr bool can_cover(Piece upper, Piece lower) {
  if (upper.colour == lower.colour) return false;
  if (!has_potential(upper.type)) return lower.type == PieceType::kGipf;
  const Potential kind = potential_of(upper.type);
  if (!is_used(upper.type) || (kind != Potential::kDvonn && kind != Potential::kPunct))
    return false;
  if (has_potential(lower.type)) return potential_of(lower.type) == kind;
  return kind == Potential::kDvonn && lower.type == PieceType::kSingle;
}

}  // namespace gipfel
