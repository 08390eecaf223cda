#pragma once

#include "experiments/play/pairs.h"
#include "experiments/train/learned_rules.h"
#include "experiments/train/rating_history.h"
#include "selfplay/game_stats.h"

namespace gipfel {

// Where the next round of games comes from.
struct RoundCursor {
  int64_t outside_shards = 0;  // used up
  uint64_t outside_bytes = 0;  // their total size, to notice if the list changes under a run
  int64_t own_rounds = 0;
  int64_t own_games = 0;
};

struct StrengthMatch {
  int depth = 0;  // 0 if none has been played
  int simulations = 0;
  double seconds = 0;
  Tally tally;
};

// A training run's counters, which its checkpoint holds beside the weights.
struct TrainProgress {
  double seconds = 0;
  double cpu_seconds = 0;
  RoundCursor cursor;
  GameStats totals;
  double samples_owed = 0;   // what the reuse ratio still calls for
  double learned_share = 0;  // of a budget in counts, as far as the steps have caught up with it
  RulesNames rules;          // of the games
  RulesNames start_rules;    // that the model had learned before
  int matches_played = 0;
  StrengthMatch last_match;
  RatingHistory rating;
  Json losses = Json::object();  // the latest
  std::string finished_budget;   // the budget that the run has used up, if it has
};

void to_json(Json& json, const TrainProgress& progress);
void from_json(const Json& json, TrainProgress& progress);

}  // namespace gipfel
