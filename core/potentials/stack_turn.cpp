#include "core/potentials/stack_turn.h"

#include "core/potentials/moves.h"

namespace gipfel {
namespace {

void use_potential(StackPosition& position, Step step) {
  PieceType type = used_type(potential_of(position.top(step.from()).type));
  position.unload(step.from());
  if ((position.gipfs & bit(step.to())) != 0) {
    type = step.with_gipf() ? PieceType::kGipf : PieceType::kSingle;
    position.reserve[position.mover] -= worth(type);
  }
  position.put(step.to(), {position.mover, type});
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
    wide.add(
        Step::pushing(turn.push(), turn.enters_gipf() ? PieceType::kGipf : PieceType::kSingle));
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
    returned += piece.colour == position.mover ? worth(piece.type) : 0;
  });
  position.reserve[position.mover] += returned;
  position.remove(taken.spots, taken.beneath);
}

void make_step(StackPosition& position, Step step) {
  if (step.is_use()) use_potential(position, step);
  if (step.is_extra()) position.unload(kCentre);
  if (!step.is_push()) return;
  const PieceType type = step.type();
  position.shift(LineShift(step.push(), position.occupied()));
  position.put(entry_of(step.push()), {position.mover, type});
  if (step.is_extra()) return;
  pay_for_entry(position, type == PieceType::kGipf);
  Hand& hand = position.hands[position.mover];
  if (type == PieceType::kSingle) hand = {};
  if (is_loaded(type)) --hand[potential_of(type)];
}

StackPosition play(StackPosition position, const StackTurn& turn) {
  take(position, turn.before);
  for (const Step step : turn.steps()) make_step(position, step);
  take(position, turn.after);
  position.mover = opponent(position.mover);
  return position;
}

}  // namespace gipfel
