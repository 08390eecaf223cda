#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/key_index.h"
#include "core/rules.h"
#include "core/turn.h"

// These functions find rows, and the ways to take them.
namespace gipfel {

// Returns the lowest spot of every `length` adjacent pieces along one direction.
constexpr Bitboard run_starts(Bitboard pieces, int step, int length) {
  const Bitboard pairs = pieces & (pieces >> step);
  const Bitboard ends = pairs & (pairs >> ((length - 2) * step));
  return length > 4 ? ends & (pieces >> (2 * step)) : ends;
}

constexpr bool has_row(Bitboard pieces, int length) {
  return (run_starts(pieces, kSteps[0], length) | run_starts(pieces, kSteps[1], length) |
          run_starts(pieces, kSteps[2], length)) != 0;
}

// Returns the unbroken runs of pieces that hold `seeds`. It is a Kogge-Stone fill.
constexpr Bitboard runs_through(Bitboard seeds, Bitboard occupied, int step) {
  seeds |= occupied & ((seeds << step) | (seeds >> step));
  const Bitboard rising = occupied & (occupied << step);
  const Bitboard falling = occupied & (occupied >> step);
  for (int pass = 0; pass < 3; ++pass) {
    seeds |= (rising & (seeds << 2 * step)) | (falling & (seeds >> 2 * step));
  }
  return seeds;
}

// Calls `visit(row, step)` with each row of `pieces`, as it runs on through `occupied`.
template <typename Visit>
void for_each_row(Bitboard pieces, Bitboard occupied, int length, const Visit& visit) {
  for (const int step : kSteps) {
    for (Bitboard starts = run_starts(pieces, step, length); starts != 0;) {
      const Bitboard row = runs_through(bit(lowest_spot(starts)), occupied, step);
      starts &= ~row;
      visit(row, step);
    }
  }
}

// Returns every piece in a row of `owner`, with the row extended from gap to gap.
Bitboard spots_in_rows(const Rules& rules, const Position& position, Colour owner);

// Returns the player who has won, if the game is over.
inline std::optional<Colour> winner(const Rules& rules, const Position& position) {
  const Colour mover = position.mover;
  if (rules.is_beaten(position, mover)) return opponent(mover);
  if (rules.is_beaten(position, opponent(mover))) return mover;
  const bool can_push =
      (can_enter(position, false) || can_enter(position, true)) && position.occupied() != kAllSpots;
  if (can_push || has_row(position.own(), rules.row_length)) return std::nullopt;
  return opponent(mover);
}

enum class Ending : uint8_t { kNoPieces, kLastGipf, kCaptures, kFullBoard };

// Returns the way in which `loser` has lost.
inline Ending ending(const Rules& rules, const Position& position, Colour loser) {
  if (rules.last_gipf_loses && position.has_lost_last_gipf(loser)) return Ending::kLastGipf;
  if (rules.is_beaten(position, loser)) return Ending::kCaptures;
  return position.occupied() == kAllSpots ? Ending::kFullBoard : Ending::kNoPieces;
}

// A position that is typed in can have absurdly many turns. More than this many are an Error.
inline constexpr size_t kMaxChoices = size_t{1} << 20;

// Lists the ways through one taking step. It keeps its memory from call to call.
class TakeFinder {
 public:
  // Returns every set of spots that the mover can have emptied when the step ends, with the empty
  // set where that is legal. The result is valid until the next call.
  std::span<const Bitboard> find(const Rules& rules, const Position& position);

 private:
  void explore(Bitboard taken);

  void explore_row(Bitboard taken, Bitboard row);
  bool takes_last_gipf(Bitboard taken, Colour side) const;
  bool wins(Bitboard taken) const;

  Position position_;
  Rules rules_;
  KeyIndex explored_;
  std::vector<Bitboard> endings_;
};

// Chooses one of a taking step's outcomes by a fixed rule: the most material captured, then the
// most own GIPF pieces kept, then the most pieces returned, then the lowest bitboard.
Bitboard greediest_take(const Position& position, std::span<const Bitboard> endings);

}  // namespace gipfel
