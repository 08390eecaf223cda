#pragma once

#include <optional>
#include <set>

#include "arena/tally.h"

namespace gipfel {

struct Snapshot {
  int64_t steps = 0;
  int64_t games = 0;
  double cpu_seconds = 0;
  IfAny<uint32_t> checksum = {};  // This is its file's.
};

// Some games of one snapshot against an earlier one, or against the opponent that the user named.
struct RatingMatch {
  static constexpr int kOpponent = -1;

  int snapshot = 0;
  int rival = 0;
  Pentanomial result;
  double seconds = 0;
};

// What the latest snapshot has gained on a recent one.
struct RecentGain {
  int64_t since_games = 0;
  Estimate elo;
};

// A training run's rating games, and what they show.
struct RatingHistory {
  std::vector<Snapshot> snapshots;  // The first is the start.
  std::vector<RatingMatch> matches;
  int simulations = 0;
  std::string opponent;  // This is its description, or is empty if there is none.
  uint32_t opponent_checksum = 0;

  // These drop games that answer another question than those to come. The second drops all of them,
  // and every snapshot but the start.
  void forget_opponent();
  void start_anew();

  bool has_met_opponent() const;
  int64_t games() const;
  double seconds() const;
  // Returns the pace of the latest such match, or infinity if there has been none.
  double seconds_per_game(bool against_opponent) const;

  // These give each snapshot's Elo over the start, over the anchor, and over the latest snapshot.
  // The anchor is the opponent once that has been met, and otherwise the start.
  std::vector<Estimate> gains() const;
  std::vector<Estimate> ratings() const;
  std::vector<Estimate> ratings_over_latest() const;
  // There is none unless the latest snapshot has played a recent one that is not the start.
  std::optional<RecentGain> recent_gain() const;

  // These choose whom the latest snapshot plays, of the earlier ones that are not `lost`. The first
  // links it to the start, and the second shows whether the run is still improving.
  std::optional<int> next_rival(const std::set<int>& lost) const;
  std::optional<int> recent_rival(const std::set<int>& lost) const;

  std::string start_name() const;
  std::string anchor_name() const { return has_met_opponent() ? opponent : start_name(); }
  // Describes the latest snapshot, such as `is weaker than its start: -45 Elo (-70 to -20) at 64
  // simulations`. A run takes many looks before its final one, so those need stronger evidence.
  std::string verdict_text(bool is_final) const;
};

GIPFEL_JSON(RecentGain, since_games, elo)
GIPFEL_JSON(Snapshot, steps, games, cpu_seconds, checksum)
GIPFEL_JSON(RatingMatch, snapshot, rival, result, seconds)
GIPFEL_JSON(RatingHistory, snapshots, matches, simulations, opponent, opponent_checksum)

}  // namespace gipfel
