#pragma once

#include "training/budget_clock.h"
#include "training/checkpoint.h"
#include "training/rater.h"
#include "training/round_source.h"

namespace gipfel {

// The loop: play, store, train, publish.
class Trainer {
 public:
  // Starts anew, or from a checkpoint and the progress that it held.
  Trainer(const TrainSettings& settings, RunContext& run, std::optional<Checkpoint> last,
          TrainProgress progress);

  void train();

  // With the times as they are now.
  TrainProgress progress() const;
  int64_t steps() const { return learner_->steps(); }
  // Writes the model, and the checkpoint with `state` as its progress.
  void write_files(const std::string& state);

 private:
  Round play_while_learning_from(const Round& previous);
  void absorb(const Round& round);
  Json learn();
  void publish_network();
  void warn_of_blended_rules(RulesNames to_come) const;
  std::string status() const;

  bool should_stop() const { return run_.stop || clock_.is_training_time_up(); }
  // With `pending`, a round that has been played but not yet absorbed.
  double share_done(const Round& pending) const;
  void play_due_matches(double share);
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
  std::shared_ptr<const Evaluator> evaluator_;
  bool has_checkpoint_;
};

}  // namespace gipfel
