#pragma once

#include <set>

#include "arena/pairs.h"
#include "base/json_fields.h"
#include "stats/pairs.h"

namespace gipfel {

GIPFEL_JSON(Estimate, value, low, high)
inline void to_json(Json& json, const Pentanomial& pairs) { json = pairs.bins; }
inline void from_json(const Json& json, Pentanomial& pairs) { json.get_to(pairs.bins); }

// A tally's results without its times, so that runs can be compared.
struct MatchScore {
  int64_t games = 0;
  int64_t wins = 0;
  int64_t losses = 0;
  int64_t unfinished = 0;
  Pentanomial pairs;
  Estimate score;
  Estimate elo;
  int64_t counted_games = 0;  // without the repeats
};
GIPFEL_JSON(MatchScore, games, wins, losses, unfinished, pairs, score, elo, counted_games)

// The first player's results. A pair with a fault counts for nothing.
struct Tally {
  // Only this many games are remembered for finding repeats.
  static constexpr size_t kMostSeen = 1 << 16;

  Pentanomial pairs;  // without those that repeat an earlier game, which are no new evidence
  int64_t wins = 0;
  int64_t losses = 0;
  int64_t unfinished = 0;  // These give each side half a point.
  std::array<double, 2> seconds{};
  std::array<int64_t, 2> turns{};
  std::set<uint64_t> seen;  // the games' hashes

  void add(const PlayedPair& pair);
  int64_t games() const { return wins + losses + unfinished; }
  int64_t counted_games() const { return 2 * pairs.pairs(); }
  double seconds_per_turn(size_t player) const;

  MatchScore result() const;
  // Returns a text such as `61.5% (54.6% to 68.0%) in 200 games`.
  std::string score_text() const;
};
GIPFEL_JSON(Tally, pairs, wins, losses, unfinished, seconds, turns, seen)

// Returns a text such as `+81 Elo (+32 to +131)`.
std::string elo_text(const Estimate& elo);

// Returns a text such as `200 games`, or `200 games, 2 without the repeats`.
std::string games_text(int64_t games, int64_t counted_games);

}  // namespace gipfel
