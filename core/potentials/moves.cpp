#include "core/potentials/moves.h"

namespace gipfel {
namespace {

Bitboard coverable(const StackPosition& position, Colour side, Potential kind) {
  const Bitboard gipfs = position.reserve[side] > 0 ? position.gipfs : 0;
  return position.pieces[opponent(side)] &
         (position.with(kind) | (kind == Potential::kDvonn ? position.singles() : gipfs));
}

}  // namespace

Bitboard reach(const StackPosition& position, Colour side, Potential kind, Bitboard from) {
  if (from == 0 || kind == Potential::kTamsk) return 0;
  const Bitboard occupied = position.occupied();
  const Bitboard empty = kAllSpots & ~occupied;
  Bitboard found = 0;
  for (const int step : {1, 8, 9, -1, -8, -9}) {
    // A bit that is rotated off the board meets no spot on its way round the word.
    Bitboard next = std::rotl(from, step);
    if (kind == Potential::kYinsh) {
      for (next &= empty; next != 0; next = std::rotl(next, step) & empty) found |= next;
    } else if (kind == Potential::kZertz) {
      for (next &= occupied; next != 0; next &= occupied) {
        next = std::rotl(next, step);
        found |= next & empty;
      }
    } else {
      found |= next;
    }
  }
  const bool covers = kind == Potential::kDvonn || kind == Potential::kPunct;
  return covers ? found & coverable(position, side, kind) : found;
}

Bitboard reach(const StackPosition& position, Colour side) {
  Bitboard found = 0;
  for (const Potential kind : kPotentials)
    found |= reach(position, side, kind,
                   position.pieces[side] & position.loaded() & position.with(kind));
  return found;
}

std::vector<Step> legal_steps(const StackPosition& position) {
  std::vector<Step> steps;
  const auto add_pushes = [&](PieceType type) {
    for (int number = 0; number < kPushCount; ++number) {
      const auto push = static_cast<Push>(number);
      if (is_open(push, position.occupied())) steps.push_back(Step::pushing(push, type));
    }
  };
  if (earns_extra_push(position)) {
    add_pushes(Step::kExtraType);
    steps.push_back(Step::declining());
    return steps;
  }
  for (int type = 0; type < kFirstUsed; ++type) {
    if (can_enter(position, static_cast<PieceType>(type))) add_pushes(static_cast<PieceType>(type));
  }
  for_each_use(position, [&](Step step) { steps.push_back(step); });
  return steps;
}

bool can_play(StackPosition position, const StackTurn& turn) {
  take(position, turn.before);
  for (const Step step : turn.steps()) {
    if (std::ranges::count(legal_steps(position), step) == 0) return false;
    make_step(position, step);
  }
  return true;
}

}  // namespace gipfel
