#pragma once

#include <set>

#include "experiments/balance/balance_row.h"
#include "experiments/balance/lineup.h"

namespace gipfel {

// Throws if an outside engine failed in the game, since leaving it out could bias the rate.
void fail_at_fault(Run& run, const PlayedGame& played);

// Readies a study's players, plays its games, and writes their records.
class RowGames {
 public:
  explicit RowGames(const StudySettings& settings) : settings_(settings) {}

  // Returns rows with no games yet, ordered by variant and then by player. They refer to this
  // object. `panel` is an index into the settings' panels, if there are any.
  std::vector<BalanceRow> arrange_rows(const Path& folder, size_t panel = 0);
  // Adds to a plan, from what arrange_rows has asked for, the time to check and adapt the models.
  // `share` of that work is expected.
  void plan_preparations(Plan& plan, int threads, double share = 1) const;

  // Throws if a player cannot play a variant, or is not the one that gave the run's results.
  void check_players(Run& run, bool has_results) const;
  // Call this for each row that may play on. It throws if one of the row's adapted models has
  // changed, or if the adaptation that is still to come would be refused.
  void check_adaptation(Run& run, const BalanceRow& row);
  // Checks and adapts the row's models, unless that is done.
  static void prepare(Run& run, const BalanceRow& row);
  // Plays until the row has `games`, the run is stopped, or `after_game` returns false.
  void play(Run& run, BalanceRow& row, uint64_t seed, int64_t games,
            const std::function<bool()>& after_game);

  // Returns this object's part of the study's state, and writes the records so far.
  Json state(const Run& run);
  void restore(const Json& saved);

  BalanceTiming timing() const;
  void add_paths(Findings& found) const;

 private:
  Preparation* preparation_of(const PlayerSettings& player, size_t variant, size_t panel,
                              const Path& folder);
  void line_up(const Run& run, const BalanceRow& row);
  void add_record(const Run& run, const ByColour<std::string>& names, const PlayedGame& played);
  void flush_records(const Run& run);

  const StudySettings& settings_;
  std::map<std::string, Preparation> preparations_;  // by variant and team
  std::string records_;                              // not yet written
  std::set<bool> checked_adaptations_;               // by whether their rules have potentials

  // These are the last row's, since the next often has the same. One lineup may play both sides.
  std::vector<Lineup> lineups_;
  std::string lineups_key_;

  int64_t simulations_ = 0;  // of this process, as is the time
  double playing_seconds_ = 0;
};

}  // namespace gipfel
