#include "search/analysis/played_line.h"

namespace gipfel {
namespace {

// Returns an index into kPieceSorts.
size_t sort_of(PieceType type) {
  if (has_potential(type)) return is_loaded(type) ? 1 : 3;
  return type == PieceType::kGipf ? 0 : 2;
}

}  // namespace

PlayedLine play_line(const StackPosition& start, std::span<const StackTurn> turns, size_t most) {
  PlayedLine line{start, {}};
  StackPosition& position = line.end;
  for (size_t length = 1; length <= std::min(most, turns.size()); ++length) {
    const StackTurn& turn = turns[length - 1];
    Deeds& deeds = line.deeds[position.mover];
    const auto make_take = [&](Take taken) {
      for_each_taken(position, taken, [&](Spot /*spot*/, Piece piece) {
        if (piece.colour != position.mover) {
          deeds.captures[sort_of(piece.type)].add(length);
        } else if (piece.type == PieceType::kGipf) {
          deeds.gipfs_taken_back.add(length);
        }
      });
      take(position, taken);
    };
    make_take(turn.before);
    for (const Step step : turn.steps()) {
      if (step.is_use() && (position.gipfs & bit(step.to())) != 0) deeds.gipfs_covered.add(length);
      make_step(position, step);
    }
    make_take(turn.after);
    position.mover = opponent(position.mover);
  }
  return line;
}

}  // namespace gipfel
