#pragma once

#include "core/turn_list.h"

namespace gipfel {

// 0 to 5 turn the board by sixths; 6 to 11 mirror it first. 0 changes nothing.
enum class Symmetry : uint8_t {};
inline constexpr int kSymmetryCount = 12;

Bitboard transformed(Bitboard spots, Symmetry symmetry);
Position transformed(Position position, Symmetry symmetry);
Push transformed(Push push, Symmetry symmetry);
Turn transformed(Turn turn, Symmetry symmetry);
Action transformed(Action action, Symmetry symmetry);
void transform_actions(std::span<ActionEncoding> encodings, Symmetry symmetry);

// The same for positions that a symmetry takes to each other.
uint64_t symmetric_hash(const auto& position) {
  uint64_t least = UINT64_MAX;
  for (int number = 0; number < kSymmetryCount; ++number)
    least = std::min(least, transformed(position, static_cast<Symmetry>(number)).hash());
  return least;
}

// Positions met so far, of which mirror images count as one.
class DistinctPositions {
 public:
  // Whether it is new.
  bool add(const auto& position) { return hashes_.add(symmetric_hash(position)); }

 private:
  KeyIndex hashes_;
};

// Which includes that they are the same.
bool are_mirror_images(const auto& first, const auto& second) {
  return symmetric_hash(first) == symmetric_hash(second);
}

}  // namespace gipfel
