#include "experiments/balance/competence.h"

#include "arena/contenders.h"
#include "arena/time_estimates.h"
#include "experiments/balance/balance_tally.h"
#include "experiments/balance/lineup.h"

namespace gipfel {
namespace {

// Checks have one strength, since a study may well ask how a competent model plays at a low one.
constexpr int kCheckSimulations = 64;
constexpr double kLesserSearch = 0.25;
// Lopsided rules split most pairs whoever plays, so only the other pairs tell the players apart.
// Where games are even, this ratio of pairs won to pairs lost is a score of 76%.
constexpr int kWonPairsPerLost = 10;
// A smaller change of the rate than this passes, however many games show it.
constexpr double kLeastMove = 0.02;

PlayerSettings checked_player(const Team& team) {
  PlayerSettings player;
  player.inference = team.members.front().inference;
  player.device = team.members.front().device;
  player.simulations = kCheckSimulations;
  player.searchers.get<MctsSettings>().minimax = !team.is_panel();
  return player;
}

// With potentials, each depth takes `classic` hundreds of times as long as the one before.
int classic_depth(const Rules& rules) { return rules.has_potentials() ? 2 : 3; }

MatchScore play_classic(const RunContext& run, const CheckRequest& request, const Lineup& lineup) {
  const Contender classic =
      make_contender(PlayerSettings::classic(classic_depth(request.rules)), run.stop, run.cluster);
  PairSettings pairs;
  pairs.seed = static_cast<int64_t>(derive_seed(request.seed, 0) >> 1);
  pairs.rules.entries = {{request.rules.without_pie()}};
  pairs.max_turns = request.settings.max_turns;
  Tally tally;
  const auto finish = [&](const PlayedPair& pair) {
    tally.add(pair);
    return true;
  };
  const auto seat = [&](uint64_t pair) { return Seating{{&lineup.at({pair}), &classic}, pair}; };
  run_pairs(run, pairs, lineup.all(),
            {0, static_cast<uint64_t>(request.settings.competence.games + 1) / 2, finish, seat});
  return tally.result();
}

Proportion white_wins(const RunContext& run, const CheckRequest& request, const Lineup& lineup,
                      uint64_t seed) {
  const auto seat = [&](uint64_t game) {
    return PanelSeat{game / request.settings.competence.games};
  };
  const auto plan = [&](uint64_t game) {
    const Contender* const player = &lineup.at(seat(game));
    return GamePlan{.rules = request.rules,
                    .sides = {{player, player}},
                    .seed = derive_seed(seed, game),
                    .varied_turns = kUsualVariedTurns,
                    .max_turns = request.settings.max_turns};
  };
  BalanceTally tally;
  const FirstTurns first_turns(request.rules);
  TurnLists scratch;
  const auto finish = [&](PlayedGame&& played) {
    tally.add(played, {seat(played.index), {}}, first_turns, scratch);
    return true;
  };
  run_games({0, lineup.models() * request.settings.competence.games,
             games_in_flight_for(lineup.all()), false, plan, finish,
             [&] { return run.stop.load(); }, run.cluster});
  return tally.white_wins();
}

bool is_move(const std::optional<Estimate>& change) {
  return change && std::abs(change->value) > kLeastMove && (change->low > 0 || change->high < 0);
}

}  // namespace

std::optional<CompetenceCheck> check_competence(const RunContext& run,
                                                const CheckRequest& request) {
  const PlayerSettings player = checked_player(request.team);
  const Lineup lineup(run, player, request.models);
  CompetenceCheck check;
  check.classic_depth = classic_depth(request.rules);
  check.against_classic = play_classic(run, request, lineup);
  if (request.measures_rate) {
    const Proportion wins = white_wins(run, request, lineup, derive_seed(request.seed, 1));
    check.white_wins = wins;
    if (const auto& before = request.wins_before_training)
      check.moved_by_training = difference_interval(wins, *before, kZ95);
    if (request.measures_search) {
      const Lineup lesser(run, player, request.models, {kLesserSearch});
      const Proportion other = white_wins(run, request, lesser, derive_seed(request.seed, 2));
      check.moved_by_search = difference_interval(wins, other, kZ95);
    }
  }
  return run.stop ? std::nullopt : std::optional(check);
}

std::string shortfall_in(const CompetenceCheck& check) {
  const auto& pairs = check.against_classic.pairs.bins;
  if (kWonPairsPerLost * (pairs[0] + pairs[1] - 1) > pairs[3] + pairs[4]) {
    return fmt::format("the models score only {:.0f}% against classic depth {}",
                       100 * check.against_classic.score.value, check.classic_depth);
  }
  for (const auto& [change, cause] : {std::pair{check.moved_by_training, "more training"},
                                      {check.moved_by_search, "more search"}}) {
    if (is_move(change)) {
      return fmt::format("{} moves White's win rate by {:.0f} points", cause,
                         100 * std::abs(change.value_or(Estimate()).value));
    }
  }
  return "";
}

double check_seconds(const StudySettings& settings, const Team& team, bool measures_rate,
                     bool measures_search) {
  PlayerSettings player = team.members.front();
  player.simulations = kCheckSimulations;
  const double side = estimated_game_seconds(player);
  const double searches = (measures_rate ? 1 : 0) + (measures_search ? kLesserSearch : 0);
  const double for_rate = searches * 2 * side * static_cast<double>(team.members.size());
  return static_cast<double>(settings.competence.games) *
         (side + estimated_game_seconds(PlayerSettings::classic(classic_depth({}))) + for_rate);
}

}  // namespace gipfel
