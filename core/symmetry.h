#pragma once

#include "core/turn_list.h"

namespace gipfel {

// Symmetries 0 to 5 rotate the board by sixths of a turn, and 6 to 11 mirror it first. Symmetry 0
// is the identity.
enum class Symmetry : uint8_t {};
inline constexpr int kSymmetryCount = 12;

Bitboard transformed(Bitboard spots, Symmetry symmetry);
Position transformed(Position position, Symmetry symmetry);
Push transformed(Push push, Symmetry symmetry);
Turn transformed(Turn turn, Symmetry symmetry);
Action transformed(Action action, Symmetry symmetry);
void transform_actions(std::span<ActionEncoding> encodings, Symmetry symmetry);

// Returns a hash that is equal for positions that a symmetry takes to each other.
uint64_t symmetric_hash(const auto& position) {
  uint64_t least = UINT64_MAX;
  for (int number = 0; number < kSymmetryCount; ++number)
    least = std::min(least, transformed(position, static_cast<Symmetry>(number)).hash());
  return least;
}

// This is a set of positions in which mirror images count as one.
class DistinctPositions {
 public:
  // Adds the position, and returns whether it was new.
  bool add(const auto& position) { return hashes_.add(symmetric_hash(position)); }

 private:
  KeyIndex hashes_;
};

// Equal positions count as mirror images too.
bool are_mirror_images(const auto& first, const auto& second) {
  return symmetric_hash(first) == symmetric_hash(second);
}

}  // namespace gipfel
