#pragma once

#include "selfplay/game_metrics.h"
#include "training/learned_rules.h"
#include "training/rating_history.h"

namespace gipfel {

// Where the next round of games comes from.
struct RoundCursor {
  int64_t outside_shards = 0;  // used up
  uint64_t outside_bytes = 0;  // their total size, to notice if the list changes under a run
  int64_t own_rounds = 0;
  int64_t own_games = 0;  // above every index so far; games that a stop dropped leave gaps
};

GIPFEL_JSON(RoundCursor, outside_shards, outside_bytes, own_rounds, own_games)

struct ClassicMatch {
  int match_depth = 0;  // 0 if none has been played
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

// Empty before the first step.
struct LatestLosses {
  IfAny<double> policy_loss;
  IfAny<double> value_loss;
  IfAny<MeanLosses> held_out;
};
GIPFEL_JSON(LatestLosses, policy_loss, value_loss, held_out)

// A training run's counters, which its checkpoint holds beside the weights.
struct TrainProgress {
  double seconds = 0;
  double cpu_seconds = 0;
  Inline<RoundCursor> cursor;
  GameStats totals;
  double samples_owed = 0;   // what the reuse ratio still calls for
  double learned_share = 0;  // of a budget in counts, as far as the steps have caught up with it
  RulesNames rules;          // of the games
  RulesNames start_rules;    // that the model had learned before
  int matches_played = 0;
  Inline<ClassicMatch> classic;
  RatingHistory rating;
  LatestLosses losses;
  std::string finished_budget;  // the budget that the run has used up, if it has
};
GIPFEL_JSON(TrainProgress, seconds, cpu_seconds, cursor, totals, samples_owed, learned_share, rules,
            start_rules, matches_played, classic, rating, losses, finished_budget)

}  // namespace gipfel
