#pragma once

#include "core/turn_list.h"

namespace gipfel {

// 0 to 5 turn the board by sixths; 6 to 11 mirror it first. 0 changes nothing.
enum class Symmetry : uint8_t {};
inline constexpr int kSymmetryCount = 12;

Bitboard transformed(Bitboard spots, Symmetry symmetry);
Position transformed(Position position, Symmetry symmetry);
Turn transformed(Turn turn, Symmetry symmetry);
Action transformed(Action action, Symmetry symmetry);
void transform_actions(std::span<Route> routes, Symmetry symmetry);

// Whether some symmetry takes one to the other, which includes that they are the same.
bool are_mirror_images(const Position& first, const Position& second);

}  // namespace gipfel
