#pragma once

#include "selfplay/latest_evaluator.h"
#include "training/budget_clock.h"
#include "training/checkpoint.h"
#include "training/cpu_accounts.h"
#include "training/rater.h"
#include "training/round_source.h"

namespace gipfel {

// The learner's loop: take a round of games from the actors, store it, learn, publish.
class Trainer {
 public:
  // Starts anew, or from a checkpoint and the progress that it held.
  Trainer(const TrainSettings& settings, RunContext& run, std::optional<Checkpoint> last,
          TrainProgress progress);

  void train();

  // With the times as they are now.
  TrainProgress progress() const;
  int64_t steps() const { return learner_->steps(); }
  // Since this process took up the run.
  ThreadUse thread_use() const;
  // Writes the model, and the checkpoint with `state` as its progress.
  void write_files(const std::string& state);

 private:
  void learn_from_rounds();
  Round next_round();
  void absorb(const Round& round);
  void add_samples(const Round& round, const ParallelFor& parallel);
  Json learn(const ParallelFor& parallel);
  void take_new_weights();
  void publish_network();
  void log_round(const Round& round, const Json& learning);
  void warn_of_blended_rules(RulesNames to_come) const;
  std::string status() const;

  bool should_stop() const { return run_.stop || clock_.is_training_time_up(); }
  double share_done() const;
  void play_due_matches(double share);
  void play_matches(const std::function<void()>& work);
  void rate(double share, double portion, int64_t most_games);
  void play_classic_match(int depth, int games);
  void reserve_time();
  void finish(bool is_already_rated);
  Model current_model() const;
  Snapshot current_snapshot() const;

  const TrainSettings& settings_;
  RunContext& run_;
  BudgetClock clock_;
  RoundSource source_;
  ReplayWindow window_;
  TrainProgress progress_;
  TrainingRecord earlier_;  // with only the samples from before this run
  Rater rater_;
  double classic_seconds_ = 0;  // that the last match should take
  std::unique_ptr<Learner> learner_;
  std::shared_ptr<LatestEvaluator> network_;  // that the actors play with
  std::optional<Model> unpublished_;
  bool has_checkpoint_;
  CpuAccounts accounts_;
  Stopwatch since_trim_;
};

}  // namespace gipfel
