#include "core/potentials/stack_turn.h"

#include "core/potentials/moves.h"

namespace gipfel {
namespace {

void use_potential(StackPosition& position, Step step) {
  Sort sort = used_sort(potential_of(position.top(step.from()).sort));
  position.unload(step.from());
  if ((position.gipfs & bit(step.to())) != 0) {
    sort = step.with_gipf() ? Sort::kGipf : Sort::kSingle;
    position.reserve[position.mover] -= worth(sort);
  }
  position.put(step.to(), {position.mover, sort});
}

}  // namespace

Take Take::deeper(const StackPosition& start, Bitboard more) const {
  Take next{spots | more, beneath};
  Bitboard again = spots & more;
  for (size_t i = 0; again != 0 && i < start.covered().size(); ++i) {
    const Bitboard spot = bit(start.covered()[i].spot);
    if ((again & spot) == 0 || ((beneath >> i) & 1) != 0) continue;
    next.beneath |= 1U << i;
    again &= ~spot;
  }
  return next;
}

StackTurn stack_turn(Turn turn) {
  StackTurn wide{{turn.taken_before()}, {turn.taken_after()}};
  if (turn.has_push())
    wide.add(Step::pushing(turn.push(), turn.enters_gipf() ? Sort::kGipf : Sort::kSingle));
  return wide;
}

Turn plain_turn(const StackTurn& turn) {
  if (turn.steps().empty()) return Turn::without_push(turn.before.spots);
  return {turn.before.spots, turn.move().push(), turn.enters_gipf(), turn.after.spots};
}

void take(StackPosition& position, Take taken) {
  if (taken.empty()) return;
  int returned = 0;
  for_each_taken(position, taken, [&](Spot /*spot*/, Piece piece) {
    returned += piece.colour == position.mover ? worth(piece.sort) : 0;
  });
  position.reserve[position.mover] += returned;
  position.remove(taken.spots, taken.beneath);
}

void make_step(StackPosition& position, Step step) {
  if (step.is_use()) use_potential(position, step);
  if (step.is_extra()) position.unload(kCentre);
  if (!step.is_push()) return;
  const Sort sort = step.sort();
  position.shift(Shove(step.push(), position.occupied()));
  position.put(entry_of(step.push()), {position.mover, sort});
  if (step.is_extra()) return;
  pay_for_entry(position, sort == Sort::kGipf);
  Hand& hand = position.hands[position.mover];
  if (sort == Sort::kSingle) hand = {};
  if (is_loaded(sort)) --hand[potential_of(sort)];
}

StackPosition play(StackPosition position, const StackTurn& turn) {
  take(position, turn.before);
  for (const Step step : turn.steps()) make_step(position, step);
  take(position, turn.after);
  position.mover = opponent(position.mover);
  return position;
}

}  // namespace gipfel
