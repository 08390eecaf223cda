#pragma once

#include "core/potentials/stack_turn.h"

// This file counts what happens in a line of play.
namespace gipfel {

// These are the pieces that a side can lose, and how much each matters when lines are compared.
struct PieceSort {
  const char* noun;
  int weight;
};
inline constexpr std::array<PieceSort, 4> kPieceSorts{
    {{"GIPF piece", 3}, {"loaded piece", 2}, {"piece", 1}, {"used potential", 1}}};

// This counts something that happens in a line, and holds the line's length when it last did.
struct Occurrences {
  int count = 0;
  size_t turns = 0;

  void add(size_t turns_so_far) { *this = {count + 1, turns_so_far}; }
};

// This is what one side does in a line.
struct Deeds {
  std::array<Occurrences, kPieceSorts.size()> captures;
  Occurrences gipfs_covered;
  Occurrences gipfs_taken_back;

  int gain() const {
    int sum = 0;
    for (size_t i = 0; i < kPieceSorts.size(); ++i)
      sum += kPieceSorts[i].weight * captures[i].count;
    return sum;
  }
};

struct PlayedLine {
  StackPosition end;
  ByColour<Deeds> deeds;
};

// Plays the line from `start`, up to `most` turns of it.
PlayedLine play_line(const StackPosition& start, std::span<const StackTurn> turns, size_t most);

}  // namespace gipfel
