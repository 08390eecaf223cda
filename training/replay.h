#pragma once

#include "diagnosis/temperature.h"
#include "training/round_source.h"
#include "training/run_model.h"

namespace gipfel {

// Experience replay: keeps the window, and takes the optimiser's steps as its replays fall due.
class Replay {
 public:
  // Fills the window from the run's own games if it resumes, or from the run that it continues.
  Replay(TrainContext& context, RunModel& model, const RoundSource& source);

  // Adds the round's games, and learns. Returns the steps' metrics, which are empty if none was
  // due.
  Json learn(const Round& round, const ParallelFor& parallel);

  const ReplayWindow& window() const { return window_; }
  // These return positions from all over the window. The second returns fewer.
  std::vector<AnyPosition> positions() const;
  std::vector<RuledPosition> ruled_positions() const;

 private:
  bool release_replays();
  LearnerThreads learner_threads(const ParallelFor& parallel) const;
  void revive(Random& random);
  void update_losses(const Losses& training, const Losses& unseen, double unseen_games);

  TrainContext& context_;
  RunModel& model_;
  const RoundSource& source_;
  ReplayWindow window_;
  double released_at_;  // This is the share of the budget that was spent at the last release.
};

}  // namespace gipfel
