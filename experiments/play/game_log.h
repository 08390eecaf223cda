#pragma once

#include "experiments/play/pairs.h"
#include "experiments/run/run.h"

namespace gipfel {

// Writes a run's games to games.txt and games.csv, and keeps the faults of outside engines.
class GameLog {
 public:
  GameLog(Run& run, int max_faults) : run_(run), max_faults_(max_faults) {}

  void add(const PlayedPair& pair, const std::array<std::string, 2>& names);

  // Only this process's faults count against the limit, so a run can resume once they are mended.
  bool has_too_many_faults() const { return new_faults_ > max_faults_; }
  // The Error gives the last one.
  void fail_if_too_many_faults() const;

  const Json& faults() const { return faults_; }
  void restore(const Json& faults) { faults_ = faults; }
  // Adds the faults, and the files' names.
  void report_in(Findings& findings) const;

 private:
  Run& run_;
  int max_faults_;
  int new_faults_ = 0;
  Json faults_ = Json::array();
};

// If more than a tenth of the games were repeats.
void warn_of_repeats(Run& run, int64_t games, int64_t counted_games);

}  // namespace gipfel
