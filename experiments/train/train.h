#pragma once

#include "harness/experiment.h"
#include "training/cpu_accounts.h"
#include "training/progress.h"
#include "training/train_settings.h"

namespace gipfel {

// `defaults` are those of its settings.
Kind train_kind(const TrainSettings& defaults = {});

struct ClassicStrength {
  int simulations = 0;
  int classic_depth = 0;
  Inline<MatchScore> match;
};
GIPFEL_JSON(ClassicStrength, simulations, classic_depth, match)

struct SnapshotRating {
  int64_t steps = 0;
  int64_t games = 0;
  Estimate elo;
};
GIPFEL_JSON(SnapshotRating, steps, games, elo)

struct RatingResult {
  std::string anchor;
  int simulations = 0;
  int64_t games = 0;
  Estimate elo;
  Estimate gain;
  std::vector<SnapshotRating> snapshots;  // each from all the games so far, unlike the metrics
};
GIPFEL_JSON(RatingResult, anchor, simulations, games, elo, gain, snapshots)

struct TrainResult {
  Inline<GameStats> totals;
  int64_t steps = 0;
  LatestLosses losses;
  IfAny<ClassicStrength> strength;
  IfAny<RatingResult> rating;
};
GIPFEL_JSON(TrainResult, totals, steps, losses, strength, rating)

struct TrainTiming {
  double cpu_seconds = 0;
  IfAny<std::vector<double>> snapshot_cpu_seconds;
  IfAny<double> rating_seconds;
  IfAny<ThreadUse> thread_use;  // by the latest process
};
GIPFEL_JSON(TrainTiming, cpu_seconds, snapshot_cpu_seconds, rating_seconds, thread_use)

// Where the processor time went, and what held the run back.
std::string thread_use_text(const ThreadUse& use);

struct TrainFindings : FindingsOf<TrainResult, TrainTiming> {
  void draw(Report& report) const override;
};

}  // namespace gipfel
