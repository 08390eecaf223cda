#pragma once

#include <map>
#include <tuple>

#include "arena/first_turns.h"
#include "base/json_fields.h"
#include "experiments/balance/panel.h"
#include "selfplay/game_runner.h"
#include "stats/distinct_count.h"
#include "stats/proportion.h"

namespace gipfel {

// A comeback is a win from this many captured pieces behind. An upset is a win that the winner's
// search once gave less than this chance.
inline constexpr int kComebackDeficit = 2;
inline constexpr double kUpsetChance = 0.25;

struct Outcomes {
  int64_t white_wins = 0;
  int64_t black_wins = 0;
  int64_t unfinished = 0;
  std::vector<Outcomes> by_model;  // only if a panel plays

  void add(std::optional<Colour> winner, std::optional<size_t> model = {});
  Outcomes& operator+=(const Outcomes& more);
  int64_t finished() const { return white_wins + black_wins; }
  int64_t games() const { return finished() + unfinished; }
};

// What became of both sides' potentials of one kind.
struct PotentialFates {
  int64_t entered = 0;
  int64_t used = 0;
  int64_t declined = 0;  // extra pushes
};
using FatesByKind = std::array<PotentialFates, kPotentialCount>;

using TurnLists = std::tuple<TurnList, StackTurnList>;

// What a game has in common with others, besides its rules.
struct GameOrigin {
  std::optional<PanelSeat> seat;
  std::optional<size_t> opening;  // its number, if the games have several openings
};

// Sums over the games of one variant at one strength. Its size does not grow with their number.
// Under the pie rule the opener's wins count as White's, except in `by_gipfs_entered`.
struct BalanceTally {
  // Openings beyond this many share their counts, which still tells how far openings differ.
  static constexpr size_t kMostOpeningGroups = 64;
  static constexpr size_t kLineTurns = 8;
  static constexpr int64_t kMostGamesForLines = 1000;

  Outcomes all;
  std::vector<Outcomes> by_first_turn;
  std::vector<Outcomes> by_sampled_moves;  // by how many differed from the player's own choice
  std::array<std::vector<Outcomes>, 2> by_gipfs_entered;  // White's, and Black's
  std::vector<int64_t> by_length;
  std::array<int64_t, 4> by_ending{};
  std::array<int64_t, 2> captures{};  // by White, and by Black
  int64_t branching_samples = 0;
  int64_t branching_sum = 0;
  int64_t comebacks = 0;
  int64_t deficit_sum = 0;
  int64_t judged_games = 0;  // finished, with a winner that gave its values
  int64_t upsets = 0;
  int64_t simulations = 0;
  Inline<DistinctCount> variety;
  IfAny<FatesByKind> potentials;
  IfAny<int64_t> swaps;  // under the pie rule
  IfAny<std::vector<Outcomes>> by_strength;
  IfAny<std::vector<Outcomes>> by_opening;
  IfAny<std::map<uint64_t, int64_t>> lines;  // the first games, by their position after kLineTurns

  // `scratch` only saves allocating.
  void add(const PlayedGame& played, const GameOrigin& origin, const FirstTurns& first_turns,
           TurnLists& scratch);

  double distinct_share() const;
  // Returns White's share of the finished games in `part`. Games that repeat count as one trial.
  Proportion pooled_wins(const Outcomes& part) const;
  // These return the same share with fewer trials, so that an interval of `z` standard errors also
  // covers the spread between a panel's models. That of all the games covers the openings' too.
  Proportion white_wins(const Outcomes& part, double z) const;
  Proportion white_wins(double z = kZ95) const;
  // Returns `models` or `openings` if their spread makes up most of the rate's error, so that more
  // games would narrow it little. Otherwise the text is empty.
  std::string needs_more_of() const;
};

inline void to_json(Json& json, const Outcomes& all) {
  json = {all.white_wins, all.black_wins, all.unfinished};
  if (!all.by_model.empty()) json.push_back(all.by_model);
}
inline void from_json(const Json& json, Outcomes& all) {
  all = {json.at(0), json.at(1), json.at(2), {}};
  if (json.size() > 3) json.at(3).get_to(all.by_model);
}
GIPFEL_JSON(DistinctCount, smallest_hashes, hashes)
GIPFEL_JSON(PotentialFates, entered, used, declined)
GIPFEL_JSON(BalanceTally, all, by_first_turn, by_sampled_moves, by_gipfs_entered, by_length,
            by_ending, captures, branching_samples, branching_sum, comebacks, deficit_sum,
            judged_games, upsets, simulations, variety, potentials, swaps, by_strength, by_opening,
            lines)

}  // namespace gipfel
