#pragma once

#include "experiments/book/book.h"

namespace gipfel {

// Self-play from a list of lines, which take turns in a seeded order. Their results go into one
// count, or into one for each line.
struct LineGames {
  struct Count {
    int64_t games = 0;
    int64_t half_points = 0;  // White's
  };
  struct Series {
    size_t lines = 0;
    std::function<std::vector<StackTurn>(size_t line)> opening;
    bool counts_each = false;
    uint64_t games = 0;
    uint64_t seed = 0;
  };

  uint64_t played = 0;
  std::vector<Count> counts;
  std::set<uint64_t> seen;  // The games' hashes: a repeat is no new evidence.

  // Plays until the series has all its games, or the run is stopped.
  void play(const RunContext& run, const Rules& rules, const Contender& player,
            const Series& series, const std::function<void()>& after_game);
  MeasuredRate rate(size_t count) const;
};
GIPFEL_JSON(LineGames::Count, games, half_points)
GIPFEL_JSON(LineGames, played, counts, seen)

}  // namespace gipfel
