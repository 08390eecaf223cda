#include "core/rows.h"

#include <algorithm>
#include <tuple>

#include "base/error.h"

namespace gipfel {
namespace {

// The unbroken runs of pieces that hold `seeds`, by doubling the reach each time.
Bitboard runs_through(Bitboard seeds, Bitboard occupied, int step) {
  seeds |= occupied & ((seeds << step) | (seeds >> step));
  const Bitboard rising = occupied & (occupied << step);
  const Bitboard falling = occupied & (occupied >> step);
  for (int pass = 0; pass < 3; ++pass) {
    seeds |= (rising & (seeds << 2 * step)) | (falling & (seeds >> 2 * step));
  }
  return seeds;
}

template <typename Visit>
void for_each_row(Bitboard pieces, Bitboard occupied, int length, const Visit& visit) {
  for (const int step : kSteps) {
    for (Bitboard starts = run_starts(pieces, step, length); starts != 0;) {
      const Bitboard row = runs_through(bit(lowest_spot(starts)), occupied, step);
      starts &= ~row;
      visit(row);
    }
  }
}

}  // namespace

Bitboard spots_in_rows(Bitboard pieces, Bitboard occupied, int length) {
  Bitboard spots = 0;
  for_each_row(pieces, occupied, length, [&](Bitboard row) { spots |= row; });
  return spots;
}

std::span<const Bitboard> TakeFinder::find(const Rules& rules, const Position& position) {
  endings_.clear();
  Bitboard spots = 0;
  Bitboard crossings = 0;
  for_each_row(position.own(), position.occupied(), rules.row_length, [&](Bitboard row) {
    crossings |= spots & row;
    spots |= row;
  });
  if (crossings == 0 && (spots & position.gipfs) == 0) {
    endings_.push_back(spots);  // Nothing to choose, as in most games.
  } else {
    position_ = position;
    row_length_ = rules.row_length;
    explored_.clear();
    explore(0);
  }
  return endings_;
}

void TakeFinder::explore(Bitboard taken) {
  if (!explored_.add(taken)) return;
  if (explored_.size() > kMaxChoices) throw Error("the position has too many ways to take rows");
  const auto took_last_gipf = [&](Bitboard pieces) {
    return (pieces & position_.gipfs) != 0 && (pieces & position_.gipfs & ~taken) == 0;
  };
  if (took_last_gipf(position_.own())) return;
  bool may_end = true;
  if (!took_last_gipf(position_.other())) {
    const auto take_each_way = [&](Bitboard row) {
      const Bitboard optional = row & position_.gipfs;
      may_end = may_end && optional == row;
      Bitboard chosen = 0;
      do {
        explore(taken | (row ^ optional) | chosen);
        chosen = (chosen - optional) & optional;  // the next subset
      } while (chosen != 0);
    };
    for_each_row(position_.own() & ~taken, position_.occupied() & ~taken, row_length_,
                 take_each_way);
  }
  if (may_end) endings_.push_back(taken);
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
