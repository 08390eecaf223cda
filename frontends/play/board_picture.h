#pragma once

#include <string>

#include "core/potentials/stack_turn.h"
#include "core/rules.h"

namespace gipfel {

// The marks show what the last turn changed.
struct BoardMarks {
  Bitboard moved =
      0;  // the piece that entered, and those that it pushed; or a potential's two spots
  Bitboard taken = 0;
};

// Returns the marks of a legal turn from `before`.
BoardMarks marks_of(StackPosition before, const StackTurn& turn);

// Draws the board from White's side, with each side's reserve, losses and hand beside it and the
// stacks below it, in at most 80 columns. It is plain ASCII, or with `colour`, Unicode with ANSI
// colours.
std::string board_picture(const StackPosition& position, const Rules& rules, BoardMarks marks = {},
                          bool colour = false);

// Draws the name of every spot and dot in its place.
std::string board_map();

}  // namespace gipfel
