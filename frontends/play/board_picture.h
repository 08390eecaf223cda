#pragma once

#include <string>

#include "core/rules.h"
#include "core/turn.h"

namespace gipfel {

// What the last turn changed.
struct BoardMarks {
  Bitboard moved = 0;  // the piece that entered, and those that it pushed
  Bitboard taken = 0;
};

// Of a legal turn from `before`.
BoardMarks marks_of(const Position& before, Turn turn);

// The board from White's side, with each side's reserve and losses beside it, in at most 80
// columns. It is plain ASCII, or with `colour`, Unicode with ANSI colours.
std::string board_picture(const Position& position, const Rules& rules, BoardMarks marks = {},
                          bool colour = false);

// The name of every spot and dot, each in its place.
std::string board_map();

}  // namespace gipfel
