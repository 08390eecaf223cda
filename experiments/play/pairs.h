#pragma once

#include <set>

#include "base/settings.h"
#include "experiments/run/json.h"
#include "selfplay/game_runner.h"
#include "selfplay/rules_mix.h"

// Rated games come in pairs: one opening, played twice with the colours swapped.
namespace gipfel {

struct PairSettings {
  int64_t seed = 1;
  RulesMix rules;
  int opening_turns = 4;
  int max_turns = 400;
  int max_faults = 3;

  void declare(Schema& schema);
};

template <typename Count>
void declare_paired_games(Schema& schema, std::string_view key, Count& games,
                          const std::string& help) {
  schema.number(key, games, {2, sizeof(Count) > 4 ? 1e12 : 1e9}, help + " An even number.");
  schema.check([&games, name = std::string(key)] {
    if (games % 2 != 0) throw Error("{} must be even, since they go in pairs", name);
  });
}

struct Seating {
  std::array<const Contender*, 2> players{};
  uint64_t opening = 0;  // Pairs with the same number start the same.
};

struct PlayedPair {
  uint64_t index = 0;
  std::array<PlayedGame, 2> games;  // The first player is White in the first.

  static Colour colour_of(size_t player, size_t game) {
    return player == game ? Colour::kWhite : Colour::kBlack;
  }
  bool has_fault() const { return games[0].fault || games[1].fault; }
};

// The first player's results. A pair with a fault counts for nothing.
struct Tally {
  // Later games are held only against this many.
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

  // The findings, with no times.
  Json result() const;
  // Such as `61.5% (54.6% to 68.0%) in 200 games`.
  std::string score_text() const;
  // Such as `+81 Elo (+32 to +131)`.
  std::string elo_text() const;
};

// Such as `200 games`, or `200 games, 2 without the repeats`.
std::string games_text(int64_t games, int64_t counted_games);

void to_json(Json& json, const Tally& tally);
void from_json(const Json& json, Tally& tally);

struct PairSeries {
  uint64_t first = 0;
  uint64_t count = 0;
  int games_in_flight = 1;
  std::function<Seating(uint64_t index)> seat;
  std::function<bool(const PlayedPair&)> finish;  // in order; false ends the series
  std::function<bool()> should_stop;
};

void run_pairs(const PairSettings& settings, const PairSeries& series);

// What suits games among all these.
int games_in_flight_for(std::span<const Contender> contenders);

}  // namespace gipfel
