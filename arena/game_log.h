#pragma once

#include "arena/tally.h"

namespace gipfel {

struct EngineFault {
  uint64_t game = 0;
  std::string player;
  std::string message;
};
GIPFEL_JSON(EngineFault, game, player, message)

// Writes a run's games to games.txt and games.csv, and keeps the faults of outside engines.
class GameLog {
 public:
  GameLog(RunContext& run, int max_faults, std::vector<EngineFault>& faults)
      : run_(run),
        most_faults_(faults.size() + max_faults),
        max_faults_(max_faults),
        faults_(faults) {}

  void add(const PlayedPair& pair, const std::array<std::string, 2>& names);

  // Only this process's faults count against the limit, so a run can resume once they are mended.
  bool has_too_many_faults() const { return faults_.size() > most_faults_; }
  // Saves the run, and then throws an Error that gives the last fault.
  void fail_if_too_many_faults() const;

 private:
  RunContext& run_;
  size_t most_faults_;
  int max_faults_;
  std::vector<EngineFault>& faults_;
};

// Warns if more than a tenth of the games were repeats.
void warn_of_repeats(RunContext& run, int64_t games, int64_t counted_games);

}  // namespace gipfel
