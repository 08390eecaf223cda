#pragma once

#include <optional>
#include <set>

#include "arena/tally.h"

namespace gipfel {

struct Snapshot {
  int64_t steps = 0;
  int64_t games = 0;
  double cpu_seconds = 0;
};

// Some games of one snapshot against an earlier one, or against the opponent that the user named.
struct RatingMatch {
  static constexpr int kOpponent = -1;

  int snapshot = 0;
  int rival = 0;
  Pentanomial result;
  double seconds = 0;
};

// A training run's rating games, and what they show.
struct RatingHistory {
  std::vector<Snapshot> snapshots;  // The first is the start.
  std::vector<RatingMatch> matches;
  int simulations = 0;
  std::string opponent;  // its description; empty if there is none
  std::string opponent_settings;
  uint32_t opponent_checksum = 0;

  bool has_met_opponent() const;
  int64_t games() const;
  double seconds() const;
  // At the pace of the latest such match; infinite if there has been none.
  double seconds_per_game(bool against_opponent) const;

  // Each snapshot's Elo over the start.
  std::vector<Estimate> gains() const;
  // Likewise over the anchor, which is the opponent once it has been met, and otherwise the start.
  std::vector<Estimate> ratings() const;
  // Whom the latest snapshot should play next, of the earlier ones that are not `lost`.
  std::optional<int> next_rival(const std::set<int>& lost) const;

  std::string start_name() const;
  std::string anchor_name() const { return has_met_opponent() ? opponent : start_name(); }
  // Of the latest snapshot, such as `is weaker than its start: -45 Elo (-70 to -20) at 8
  // simulations`.
  std::string verdict_text() const;
};

GIPFEL_JSON(Snapshot, steps, games, cpu_seconds)
GIPFEL_JSON(RatingMatch, snapshot, rival, result, seconds)
GIPFEL_JSON(RatingHistory, snapshots, matches, simulations, opponent, opponent_settings,
            opponent_checksum)

}  // namespace gipfel
