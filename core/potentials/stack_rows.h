#pragma once

#include "core/potentials/stack_turn.h"
#include "core/rows.h"

// Taking rows, and the end of the game, with potentials. For a plain position all is as the base
// game has it, under any variant.
namespace gipfel {

inline constexpr int kStackRowLength = 4;

// Lists the ways through one taking step. It keeps its memory from call to call.
class StackTakeFinder {
 public:
  // All that the mover can have taken when the step ends, nothing included where that is legal.
  // Valid until the next call.
  std::span<const Take> find(const Rules& rules, const StackPosition& position);

 private:
  void explore(Take taken);
  void explore_rows(Take taken, const Position& tops, Bitboard loaded, bool other_has_covered_gipf);
  bool explore_row(Take taken, Bitboard row, Bitboard optional, Bitboard loaded_core);

  TakeFinder plain_;
  StackPosition start_;
  Bitboard stacks_ = 0;
  bool other_has_covered_gipf_ = false;
  KeyIndex explored_;
  std::vector<Take> endings_;
};

// The fixed choice among a taking step's endings: the most captured, with a potential as a piece;
// then the fewest own GIPF and loaded pieces lifted; then the most pieces returned.
Take greediest_take(const StackPosition& position, std::span<const Take> endings);

// Whether a move can follow, after any extra pushes that are earned first.
bool can_move(const StackPosition& position);

std::optional<Colour> winner(const Rules& rules, const StackPosition& position);

// Every legal turn, with those that reach one position kept apart, as a person chooses among them.
// An Error beyond kMaxChoices.
std::vector<StackTurn> unmerged_turns(const Rules& rules, const StackPosition& position);

}  // namespace gipfel
