#pragma once

#include "core/text/rules_text.h"
#include "selfplay/game_metrics.h"
#include "training/learned_rules.h"
#include "training/rating_history.h"

namespace gipfel {

// Where the next round of games comes from.
struct RoundCursor {
  int64_t outside_shards = 0;  // This many are used up.
  uint64_t outside_bytes = 0;  // Their total size shows if the list changes under a run.
  int64_t own_rounds = 0;
  int64_t own_games = 0;  // This is above every index so far. A stop leaves gaps in them.
};

GIPFEL_JSON(RoundCursor, outside_shards, outside_bytes, own_rounds, own_games)

struct ClassicMatch {
  int match_depth = 0;  // This is 0 if no match has been played.
  int match_simulations = 0;
  double match_seconds = 0;
  Tally match_tally;
};
GIPFEL_JSON(ClassicMatch, match_depth, match_simulations, match_seconds, match_tally)

struct MeanLosses {
  double policy_loss = 0;
  double value_loss = 0;
};
GIPFEL_JSON(MeanLosses, policy_loss, value_loss)

// The losses are moving averages, and are empty before the first step.
struct LatestLosses {
  IfAny<double> policy_loss;
  IfAny<double> value_loss;
  IfAny<MeanLosses> held_out;

  std::optional<MeanLosses> training() const {
    if (!policy_loss || !value_loss) return std::nullopt;
    return MeanLosses{*policy_loss, *value_loss};
  }
};
GIPFEL_JSON(LatestLosses, policy_loss, value_loss, held_out)

// A training run's counters, which its checkpoint holds beside the weights.
struct TrainProgress {
  double seconds = 0;
  double cpu_seconds = 0;
  Inline<RoundCursor> cursor;
  GameStats totals;
  std::vector<int64_t> replays_left;  // This is as ReplayWindow::replays_left gives it.
  RulesNames rules;                   // The run's games were played under these.
  RulesNames start_rules;             // The model had learned these before the run.
  RulesNames forgotten_rules;         // It could no longer play these of them at the last check.
  std::set<int> start_unseen;         // It had never met these rows of the counters before the run.
  int matches_played = 0;
  Inline<ClassicMatch> classic;
  RatingHistory rating;
  LatestLosses losses;
  IfAny<double> live_share;     // This is the worst layer's, at the last check.
  std::string finished_budget;  // If the run has used up its budget, this is that budget's text.

  void add(std::span<const PlayedGame> games, const RoundCursor& after) {
    cursor = after;
    totals.add(games);
    for (const PlayedGame& played : games) rules.insert(rules_text(played.game.rules()));
  }
};
GIPFEL_JSON(TrainProgress, seconds, cpu_seconds, cursor, totals, replays_left, rules, start_rules,
            forgotten_rules, start_unseen, matches_played, classic, rating, losses, live_share,
            finished_budget)

}  // namespace gipfel
