#pragma once

#include "core/potentials/stack_turn.h"
#include "core/rows.h"

// These functions take rows and end the game, with potentials. In a position with no potentials
// they agree with the base game's, under any variant.
namespace gipfel {

inline constexpr int kStackRowLength = 4;

// Which choices of take to list. The likely ones capture all that they can, and lift at most one of
// the mover's GIPF and loaded pieces from a row at a time.
enum class TakeChoices : uint8_t { kAll, kLikely };

// Lists the ways through one taking step. It keeps its memory from call to call.
class StackTakeFinder {
 public:
  // Returns each Take that the mover can have made when the step ends, with the empty one where
  // that is legal. The result is valid until the next call.
  std::span<const Take> find(const Rules& rules, const StackPosition& position,
                             TakeChoices choices = TakeChoices::kAll);
  // Returns whether the last call may have left out a legal take.
  bool has_omitted() const { return has_omitted_; }

 private:
  void for_each_choice(Bitboard optional, Bitboard own, const auto& visit);
  bool add_simple_endings(const StackPosition& position);
  void explore(Take taken);
  void explore_rows(Take taken, const Position& tops, Bitboard loaded, bool other_has_covered_gipf);
  bool explore_row(Take taken, Bitboard row, Bitboard optional, Bitboard own, Bitboard loaded_core);

  TakeChoices choices_ = TakeChoices::kAll;
  bool has_omitted_ = false;
  TakeFinder plain_;
  StackPosition start_;
  Bitboard stacks_ = 0;
  bool other_has_covered_gipf_ = false;
  KeyIndex explored_;
  std::vector<Take> endings_;
};

// Chooses one of a taking step's outcomes by a fixed rule: the most captured, with a potential as a
// piece; then the fewest own GIPF and loaded pieces lifted; then the most pieces returned.
Take greediest_take(const StackPosition& position, std::span<const Take> endings);

// Returns whether the mover has a move, after any extra pushes that come first.
bool can_move(const StackPosition& position);

std::optional<Colour> winner(const Rules& rules, const StackPosition& position);

// Returns every legal turn, also those that reach the same position, for a person to choose among.
// Throws an Error beyond kMaxChoices.
std::vector<StackTurn> unmerged_turns(const Rules& rules, const StackPosition& position);

}  // namespace gipfel
