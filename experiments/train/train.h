#pragma once

#include "harness/experiment.h"
#include "training/cpu_accounts.h"
#include "training/progress.h"
#include "training/train_settings.h"

namespace gipfel {

// `defaults` replace the usual defaults of the settings.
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
  IfAny<Estimate> over_latest;
};
GIPFEL_JSON(SnapshotRating, steps, games, elo, over_latest)

struct RatingResult {
  std::string anchor;
  int simulations = 0;
  int64_t games = 0;
  Estimate elo;
  Estimate gain;
  std::vector<SnapshotRating> snapshots;  // Unlike the metrics, each uses all the games so far.
  IfAny<RecentGain> recent_gain;
};
GIPFEL_JSON(RatingResult, anchor, simulations, games, elo, gain, snapshots, recent_gain)

struct TrainResult {
  Inline<GameStats> totals;
  int64_t steps = 0;
  LatestLosses losses;
  IfAny<ClassicStrength> strength;
  IfAny<RatingResult> rating;
  IfAny<double> live_share;
  std::vector<std::string> problems;
};
GIPFEL_JSON(TrainResult, totals, steps, losses, strength, rating, live_share, problems)

struct TrainTiming {
  double cpu_seconds = 0;
  IfAny<std::vector<double>> snapshot_cpu_seconds;
  IfAny<double> rating_seconds;
  IfAny<ThreadUse> thread_use;  // This covers the latest process.
};
GIPFEL_JSON(TrainTiming, cpu_seconds, snapshot_cpu_seconds, rating_seconds, thread_use)

// Says where the processor time went, and what held the run back.
std::string thread_use_text(const ThreadUse& use);

struct TrainFindings : FindingsOf<TrainResult, TrainTiming> {
  void draw(Report& report) const override;
};

}  // namespace gipfel
