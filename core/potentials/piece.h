#pragma once

#include "core/board.h"
#include "core/hand.h"

namespace gipfel {

// After these two come a loaded piece of each kind, and then a used potential of each.
enum class Sort : uint8_t { kSingle, kGipf };
inline constexpr int kFirstLoaded = 2;
inline constexpr int kFirstUsed = kFirstLoaded + kPotentialCount;
inline constexpr int kSortCount = kFirstUsed + kPotentialCount;

constexpr Sort loaded_sort(Potential kind) {
  return static_cast<Sort>(kFirstLoaded + static_cast<int>(kind));
}
constexpr Sort used_sort(Potential kind) {
  return static_cast<Sort>(kFirstUsed + static_cast<int>(kind));
}
constexpr bool has_potential(Sort sort) { return static_cast<int>(sort) >= kFirstLoaded; }
constexpr bool is_used(Sort sort) { return static_cast<int>(sort) >= kFirstUsed; }
constexpr bool is_loaded(Sort sort) { return has_potential(sort) && !is_used(sort); }
// For a sort that has one.
constexpr Potential potential_of(Sort sort) {
  return static_cast<Potential>(static_cast<int>(sort) -
                                (is_used(sort) ? kFirstUsed : kFirstLoaded));
}
// What it costs from the reserve, and gives back.
constexpr int worth(Sort sort) {
  if (is_used(sort)) return 0;
  return sort == Sort::kGipf ? 2 : 1;
}

struct Piece {
  Colour colour : 1 = Colour::kWhite;
  Sort sort : 7 = Sort::kSingle;

  // GCC cannot convert a braced list to an aggregate with such bit-fields.
  Piece() = default;
  constexpr Piece(Colour its_colour, Sort its_sort) : colour(its_colour), sort(its_sort) {}

  bool operator==(const Piece&) const = default;
};

// Whether some move puts the one on the other.
constexpr bool can_cover(Piece upper, Piece lower) {
  if (upper.colour == lower.colour) return false;
  if (!has_potential(upper.sort)) return lower.sort == Sort::kGipf;
  const Potential kind = potential_of(upper.sort);
  if (!is_used(upper.sort) || (kind != Potential::kDvonn && kind != Potential::kPunct))
    return false;
  if (has_potential(lower.sort)) return potential_of(lower.sort) == kind;
  return kind == Potential::kDvonn && lower.sort == Sort::kSingle;
}

}  // namespace gipfel
