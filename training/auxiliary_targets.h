#pragma once

#include "core/potentials/stack_game.h"

namespace gipfel {

// Returns where the opponent's pieces stood when that turn took them.
inline Bitboard captured_spots(Position position, Turn turn) {
  const Bitboard before = turn.taken_before() & position.other();
  if (turn.taken_after() == 0) return before;
  take(position, turn.taken_before());
  push_piece(position, turn.push(), turn.enters_gipf());
  return before | (turn.taken_after() & position.other());
}

inline Bitboard captured_spots(StackPosition position, const StackTurn& turn) {
  const Bitboard before = turn.before.spots & position.other();
  if (turn.after.empty()) return before;
  take(position, turn.before);
  for (const Step step : turn.steps()) make_step(position, step);
  return before | (turn.after.spots & position.other());
}

// These targets say what is about to happen in a game. Predicting that teaches a network tactics
// sooner than the value and the policy do alone.
struct AuxiliaryTargets {
  static constexpr size_t kCaptureTurns = 6;
  static constexpr size_t kMaterialTurns = 10;

  Bitboard captures = 0;  // Either side captures on these spots in the next turns.
  float material = 0;     // This is half of the mover's net gain over the next turns.

  // `settled` is the position before that turn, with its waiting rows taken.
  template <GameType G>
  static AuxiliaryTargets of(const GameOf<G>& game, size_t turn, const G::Position& settled) {
    const auto positions = game.positions();
    const auto lead = [&](const G::Position& position) {
      return position.material(settled.mover) - position.material(opponent(settled.mover));
    };
    AuxiliaryTargets found;
    found.material =
        static_cast<float>(lead(positions[std::min(turn + kMaterialTurns, positions.size() - 1)]) -
                           lead(settled)) /
        2;
    for (size_t i = turn + 1; i <= turn + kCaptureTurns && i < game.turns().size(); ++i)
      found.captures |= captured_spots(positions[i], game.turns()[i]);
    return found;
  }
};

}  // namespace gipfel
