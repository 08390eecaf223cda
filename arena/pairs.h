#pragma once

#include <climits>

#include "arena/openings.h"
#include "arena/run_context.h"
#include "base/overrides.h"
#include "selfplay/rules_mix.h"

// Rated games come in pairs: one opening, played twice with the colours swapped.
namespace gipfel {

struct PairSettings {
  int64_t seed = 1;
  RulesMix rules;
  int opening_turns = 4;
  int max_turns = 400;
  int max_faults = 3;
  Openings openings{};

  void declare(Schema& schema);
  // With `openings`, no random turns follow unless they are asked for.
  void derive_defaults(const GivenKeys& given);
  // Warns if `needed` different starts take more lines than `openings` has.
  void warn_of_few_openings(RunContext& run, uint64_t needed) const;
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

// Where games are played. While self-play holds the cluster and the threads, a match borrows the
// threads alone.
struct Workers {
  Cluster* cluster = nullptr;
  ParallelFor parallel = {};  // If this is empty, the games use the arena's idle threads.
};

struct PairSeries {
  uint64_t first = 0;
  uint64_t end = 0;
  std::function<bool(const PlayedPair&)> finish;     // in order; false ends the series
  std::function<Seating(uint64_t index)> seat = {};  // by default, the first two contenders
  int most_in_flight = INT_MAX;
  std::optional<Workers> workers = {};  // The default is all that the run has.
};

// Plays pairs until the series ends or the run is stopped.
void run_pairs(const RunContext& run, const PairSettings& settings,
               std::span<const Contender> contenders, const PairSeries& series);

// Returns how many games among these contenders a thread should play at once.
int games_in_flight_for(std::span<const Contender> contenders);

}  // namespace gipfel
