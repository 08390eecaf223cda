#include "core/potentials/stack_rows.h"

#include <tuple>

#include "base/error.h"
#include "core/potentials/moves.h"

namespace gipfel {
namespace {

bool can_push(const StackPosition& position) {
  return (can_enter(position, Sort::kSingle) || can_enter(position, Sort::kGipf)) &&
         position.occupied() != kAllSpots;
}

bool has_turn(const Rules& rules, const StackPosition& position) {
  // Taking can only add to the reserve and to the room.
  if (can_push(position)) return true;
  if (!has_row(position.own(), kStackRowLength)) return can_move(position);
  StackTakeFinder finder;
  return std::ranges::any_of(finder.find(rules, position), [&](Take taken) {
    StackPosition ready = position;
    take(ready, taken);
    return rules.is_beaten(ready, opponent(ready.mover)) || can_move(ready);
  });
}

// The usual case needs no search: one row with no stack in it, whose core any take breaks.
bool add_simple_endings(const StackPosition& position, std::vector<Take>& endings) {
  int rows = 0;
  Bitboard row = 0;
  Bitboard core = 0;
  for_each_row(position.own(), position.occupied(), kStackRowLength, [&](Bitboard found, int step) {
    const Bitboard starts = run_starts(position.own(), step, kStackRowLength) & found;
    rows += (starts & (starts - 1)) == 0 ? 1 : 2;
    row = found;
    core = runs_through(starts, position.own(), step);
  });
  const Bitboard optional = row & (position.gipfs | position.loaded());
  if (rows > 1 || (row & position.stacks()) != 0 || (core & ~position.gipfs) == 0) return false;
  const Bitboard needed =
      position.entry[position.mover] == GipfEntry::kMust ? 0 : position.own() & position.gipfs;
  Bitboard chosen = 0;
  do {
    const Bitboard going = (row ^ optional) | chosen;
    if ((going & core) != 0 && (needed == 0 || (needed & ~going) != 0)) endings.push_back({going});
    chosen = (chosen - optional) & optional;  // the next subset
  } while (chosen != 0);
  return true;
}

void add_unmerged(const Rules& rules, const StackPosition& position, const StackTurn& so_far,
                  std::vector<StackTurn>& turns) {
  if (so_far.move() != Step() && !earns_extra_push(position)) {
    StackTakeFinder finder;
    for (const Take taken : finder.find(rules, position)) turns.emplace_back(so_far).after = taken;
    if (turns.size() > kMaxChoices) throw Error("the position has more than {} turns", kMaxChoices);
    return;
  }
  for (const Step step : legal_steps(position)) {
    StackPosition next = position;
    make_step(next, step);
    StackTurn longer = so_far;
    longer.add(step);
    add_unmerged(rules, next, longer, turns);
  }
}

}  // namespace

std::span<const Take> StackTakeFinder::find(const Rules& rules, const StackPosition& position) {
  endings_.clear();
  if (position.is_plain()) {
    for (const Bitboard spots : plain_.find(rules, position)) endings_.push_back({spots});
  } else if (!has_row(position.own(), kStackRowLength)) {
    endings_.emplace_back();
  } else if (!add_simple_endings(position, endings_)) {
    start_ = position;
    explored_.clear();
    explore({});
  }
  return endings_;
}

void StackTakeFinder::explore(Take taken) {
  if (!explored_.add(taken.spots + scramble(taken.beneath))) return;
  if (explored_.size() > kMaxChoices) throw Error("the position has too many ways to take rows");
  StackPosition now = start_;
  now.remove(taken.spots, taken.beneath);
  const auto has_none = [](const StackPosition& position, Colour side) {
    return (position.pieces[side] & position.gipfs) == 0;
  };
  const auto lacks_gipf = [&](Colour side) {
    return start_.has_gipf_rules() && has_none(now, side) && now.entry[side] != GipfEntry::kMust;
  };
  if (lacks_gipf(now.mover)) return;
  const Colour other = opponent(now.mover);
  bool may_end = true;
  if (!lacks_gipf(other) || now.covered_gipfs(other) > 0) {
    for_each_row(now.own(), now.occupied(), kStackRowLength, [&](Bitboard row, int step) {
      const Bitboard seeds = run_starts(now.own(), step, kStackRowLength) & row;
      may_end &= explore_row(now, taken, row, runs_through(seeds, now.own(), step));
    });
  }
  if (may_end) endings_.push_back(taken);
}

// Returns whether the row may stand.
bool StackTakeFinder::explore_row(const StackPosition& now, Take taken, Bitboard row,
                                  Bitboard core) {
  const Bitboard optional = row & (now.gipfs | now.loaded());
  const bool has_loaded_core = (core & now.loaded()) != 0;
  Bitboard chosen = 0;
  do {
    const Bitboard going = (row ^ optional) | chosen;
    if ((going & (has_loaded_core ? core : row)) != 0) explore(taken.deeper(start_, going));
    chosen = (chosen - optional) & optional;  // the next subset
  } while (chosen != 0);
  return row == optional && !has_loaded_core;
}

Take greediest_take(const StackPosition& position, std::span<const Take> endings) {
  if (endings.size() == 1) return endings.front();
  const auto merit = [&](Take taken) {
    int captured = 0;
    int lifted = 0;
    int returned = 0;
    for_each_taken(position, taken, [&](Spot /*spot*/, Piece piece) {
      if (piece.colour != position.mover) {
        captured += worth(piece.sort) + (has_potential(piece.sort) ? 1 : 0);
      } else {
        lifted += piece.sort == Sort::kGipf || is_loaded(piece.sort) ? 1 : 0;
        returned += worth(piece.sort);
      }
    });
    return std::tuple(captured, -lifted, returned, ~taken.spots, ~taken.beneath);
  };
  return std::ranges::max(endings, {}, merit);
}

bool can_move(const StackPosition& position) {
  if (can_push(position)) return true;
  if (!earns_extra_push(position))
    return position.entry[position.mover] != GipfEntry::kMust &&
           reach(position, position.mover) != 0;
  return std::ranges::any_of(legal_steps(position), [&](Step step) {
    StackPosition next = position;
    make_step(next, step);
    return can_move(next);
  });
}

std::optional<Colour> winner(const Rules& rules, const StackPosition& position) {
  if (position.is_plain()) return winner(rules, position.tops());
  const Colour mover = position.mover;
  if (rules.is_beaten(position, mover)) return opponent(mover);
  if (rules.is_beaten(position, opponent(mover))) return mover;
  return has_turn(rules, position) ? std::nullopt : std::optional(opponent(mover));
}

std::vector<StackTurn> unmerged_turns(const Rules& rules, const StackPosition& position) {
  std::vector<StackTurn> turns;
  if (winner(rules, position)) return turns;
  StackTakeFinder finder;
  for (const Take before : finder.find(rules, position)) {
    StackPosition ready = position;
    take(ready, before);
    if (rules.is_beaten(ready, opponent(ready.mover))) {
      turns.push_back({before, {}});
    } else {
      add_unmerged(rules, ready, {before, {}}, turns);
    }
  }
  return turns;
}

}  // namespace gipfel
