#include "core/rows.h"

#include <algorithm>
#include <tuple>

#include "base/error.h"

namespace gipfel {

Bitboard spots_in_rows(const Rules& rules, const Position& position, Colour owner) {
  Bitboard spots = 0;
  for_each_row(position.pieces[owner], rules.row_reach(position, owner), rules.row_length,
               [&](Bitboard row, int /*step*/) { spots |= row; });
  return spots;
}

std::span<const Bitboard> TakeFinder::find(const Rules& rules, const Position& position) {
  endings_.clear();
  Bitboard spots = 0;
  Bitboard crossings = 0;
  for_each_row(position.own(), rules.row_reach(position, position.mover), rules.row_length,
               [&](Bitboard row, int /*step*/) {
                 crossings |= spots & row;
                 spots |= row;
               });
  if (crossings == 0 && (spots & position.gipfs) == 0 && rules.captures_to_win == 0) {
    endings_.push_back(spots);  // As in most games, there is nothing to choose.
  } else {
    position_ = position;
    rules_ = rules;
    explored_.clear();
    explore(0);
  }
  return endings_;
}

void TakeFinder::explore(Bitboard taken) {
  if (!explored_.add(taken)) return;
  if (explored_.size() > kMaxChoices) throw Error("the position has too many ways to take rows");
  if (takes_last_gipf(taken, position_.mover)) return;
  bool may_end = true;
  if (!wins(taken)) {
    for_each_row(position_.own() & ~taken, rules_.row_reach(position_, position_.mover) & ~taken,
                 rules_.row_length, [&](Bitboard row, int /*step*/) {
                   may_end = may_end && !rules_.must_take_gipfs && (row & ~position_.gipfs) == 0;
                   explore_row(taken, row);
                 });
  }
  if (may_end) endings_.push_back(taken);
}

void TakeFinder::explore_row(Bitboard taken, Bitboard row) {
  const Bitboard optional = row & position_.gipfs;
  if (!rules_.must_take_gipfs) {
    Bitboard chosen = 0;
    do {
      explore(taken | (row ^ optional) | chosen);
      chosen = (chosen - optional) & optional;  // the next subset
    } while (chosen != 0);
  } else if (takes_last_gipf(taken | row, position_.mover)) {
    for_each_spot(optional & position_.own(),
                  [&](Spot kept) { explore(taken | (row ^ bit(kept))); });
  } else {
    explore(taken | row);
  }
}

// Returns false under rules where losing the last GIPF piece does not lose the game.
bool TakeFinder::takes_last_gipf(Bitboard taken, Colour side) const {
  const Bitboard gipfs = position_.pieces[side] & position_.gipfs;
  return gipfs != 0 && (gipfs & ~taken) == 0 && rules_.last_gipf_loses &&
         position_.entry[side] != GipfEntry::kMust;
}

bool TakeFinder::wins(Bitboard taken) const {
  const Colour other = opponent(position_.mover);
  if (rules_.captures_to_win == 0) return takes_last_gipf(taken, other);
  Position after = position_;
  take(after, taken);
  return rules_.is_beaten(after, other);
}

Bitboard greediest_take(const Position& position, std::span<const Bitboard> endings) {
  if (endings.size() == 1) return endings.front();
  const auto merit = [&](Bitboard taken) {
    const Bitboard captured = taken & position.other();
    const Bitboard returned = taken & position.own();
    return std::tuple(count(captured) + count(captured & position.gipfs),
                      -count(returned & position.gipfs), count(returned), ~taken);
  };
  return std::ranges::max(endings, {}, merit);
}

}  // namespace gipfel
