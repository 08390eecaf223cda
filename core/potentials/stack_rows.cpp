#include "core/potentials/stack_rows.h"

#include <tuple>

#include "base/error.h"
#include "core/potentials/moves.h"

namespace gipfel {
namespace {

bool can_push(const StackPosition& position) {
  return (can_enter(position, PieceType::kSingle) || can_enter(position, PieceType::kGipf)) &&
         position.occupied() != kAllSpots;
}

bool has_turn(const Rules& rules, const StackPosition& position) {
  // Taking can only add to the reserve and to the empty spots.
  if (can_push(position)) return true;
  if (!has_row(position.own(), kStackRowLength)) return can_move(position);
  StackTakeFinder finder;
  return std::ranges::any_of(finder.find(rules, position), [&](Take taken) {
    StackPosition ready = position;
    take(ready, taken);
    return rules.is_beaten(ready, opponent(ready.mover)) || can_move(ready);
  });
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

// Calls `visit` with each subset of a row's optional pieces that is to be tried.
void StackTakeFinder::for_each_choice(Bitboard optional, Bitboard own, const auto& visit) {
  if (choices_ == TakeChoices::kLikely) {
    const Bitboard captured = optional & ~own;
    has_omitted_ |= captured != 0 || count(optional) > 1;
    visit(captured);
    for_each_spot(optional & own, [&](Spot spot) { visit(captured | bit(spot)); });
    return;
  }
  Bitboard chosen = 0;
  do {
    visit(chosen);
    chosen = (chosen - optional) & optional;  // the next subset
  } while (chosen != 0);
}

// The usual case needs no search: one row with no stack in it, whose core any take breaks.
bool StackTakeFinder::add_simple_endings(const StackPosition& position) {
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
  for_each_choice(optional, position.own(), [&](Bitboard chosen) {
    const Bitboard going = (row ^ optional) | chosen;
    if ((going & core) != 0 && (needed == 0 || (needed & ~going) != 0)) endings_.push_back({going});
  });
  return true;
}

std::span<const Take> StackTakeFinder::find(const Rules& rules, const StackPosition& position,
                                            TakeChoices choices) {
  choices_ = choices;
  has_omitted_ = false;
  endings_.clear();
  if (position.is_plain()) {
    for (const Bitboard spots : plain_.find(rules, position)) endings_.push_back({spots});
  } else if (!has_row(position.own(), kStackRowLength)) {
    endings_.emplace_back();
  } else if (!add_simple_endings(position)) {
    start_ = position;
    stacks_ = position.stacks();
    other_has_covered_gipf_ = position.covered_gipfs(opponent(position.mover)) > 0;
    explored_.clear();
    explore({});
  }
  return endings_;
}

void StackTakeFinder::explore(Take taken) {
  if (!explored_.add(taken.spots + scramble(taken.beneath))) return;
  if (explored_.size() > kMaxChoices) throw Error("the position has too many ways to take rows");
  if ((taken.spots & stacks_) != 0) {
    StackPosition now = start_;
    now.remove(taken.spots, taken.beneath);
    explore_rows(taken, now.tops(), now.loaded(), now.covered_gipfs(opponent(now.mover)) > 0);
    return;
  }
  Position tops = start_.tops();
  for (Bitboard& side : tops.pieces.items) side &= ~taken.spots;
  tops.gipfs &= ~taken.spots;
  explore_rows(taken, tops, start_.loaded() & ~taken.spots, other_has_covered_gipf_);
}

void StackTakeFinder::explore_rows(Take taken, const Position& tops, Bitboard loaded,
                                   bool other_has_covered_gipf) {
  const auto lacks_gipf = [&](Colour side) {
    return start_.has_gipf_rules() && (tops.pieces[side] & tops.gipfs) == 0 &&
           tops.entry[side] != GipfEntry::kMust;
  };
  if (lacks_gipf(tops.mover)) return;
  bool may_end = true;
  if (!lacks_gipf(opponent(tops.mover)) || other_has_covered_gipf) {
    for_each_row(tops.own(), tops.occupied(), kStackRowLength, [&](Bitboard row, int step) {
      const Bitboard seeds = run_starts(tops.own(), step, kStackRowLength) & row;
      const Bitboard core = runs_through(seeds, tops.own(), step);
      may_end &= explore_row(taken, row, row & (tops.gipfs | loaded), tops.own(),
                             (core & loaded) != 0 ? core : 0);
    });
  }
  if (may_end) endings_.push_back(taken);
}

// `loaded_core` is empty unless the core holds a loaded piece. Returns whether the row may stand.
bool StackTakeFinder::explore_row(Take taken, Bitboard row, Bitboard optional, Bitboard own,
                                  Bitboard loaded_core) {
  for_each_choice(optional, own, [&](Bitboard chosen) {
    const Bitboard going = (row ^ optional) | chosen;
    if ((going & (loaded_core != 0 ? loaded_core : row)) != 0) explore(taken.deeper(start_, going));
  });
  return row == optional && loaded_core == 0;
}

Take greediest_take(const StackPosition& position, std::span<const Take> endings) {
  if (endings.size() == 1) return endings.front();
  const auto merit = [&](Take taken) {
    int captured = 0;
    int lifted = 0;
    int returned = 0;
    for_each_taken(position, taken, [&](Spot /*spot*/, Piece piece) {
      if (piece.colour != position.mover) {
        captured += worth(piece.type) + (has_potential(piece.type) ? 1 : 0);
      } else {
        lifted += piece.type == PieceType::kGipf || is_loaded(piece.type) ? 1 : 0;
        returned += worth(piece.type);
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
