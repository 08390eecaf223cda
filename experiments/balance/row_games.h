#pragma once

#include <set>

#include "experiments/balance/balance_row.h"
#include "harness/parts.h"

namespace gipfel {

// Returns rows with no games yet, ordered by variant and then by player.
std::vector<BalanceRow> arrange_rows(const StudySettings& settings, const Path& folder);

// Throws if an outside engine failed in the game, since leaving it out could bias the rate.
void fail_at_fault(Run& run, const PlayedGame& played);

// Plays a study's games, and writes their records.
class RowGames {
 public:
  explicit RowGames(const StudySettings& settings) : settings_(settings) {}

  // Throws if a player cannot play a variant, or is not the one that gave the run's results.
  void check_players(Run& run, bool has_results) const;
  // Call this for each row that may play on. It throws if the row's adapted model has changed, or
  // if the adaptation that is still to come would be refused.
  void check_adaptation(Run& run, const BalanceRow& row);
  // Trains the model on that variant, if the study adapts it and has not yet done so.
  void adapt(Run& run, size_t variant) const;
  // Plays until the row has `games`, the run is stopped, or `after_game` returns false.
  void play(Run& run, BalanceRow& row, uint64_t seed, int64_t games,
            const std::function<bool()>& after_game);

  // Returns this object's part of the study's state, and writes the records so far.
  Json state(const Run& run);
  void restore(const Json& saved) const;

  BalanceTiming timing() const;
  void add_paths(Findings& found) const;

 private:
  Part adaptation(const Run& run, size_t variant) const;
  const std::vector<Contender>& contenders_of(const Run& run, const BalanceRow& row);
  void add_record(const Run& run, const BalanceRow& row, const PlayedGame& played);
  void flush_records(const Run& run);

  const StudySettings& settings_;
  std::string records_;                 // not yet written
  std::set<bool> checked_adaptations_;  // by whether their rules have potentials

  std::vector<Contender> contenders_;  // of the last row, since the next often has the same
  std::string contenders_key_;

  int64_t simulations_ = 0;  // of this process, as is the time
  double playing_seconds_ = 0;
};

}  // namespace gipfel
