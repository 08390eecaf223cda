#pragma once

#include "diagnosis/suite.h"
#include "training/publisher.h"
#include "training/replay.h"

namespace gipfel {

// Watches a training run: its progress line, its metrics, and the checks of its model's health.
class Monitor {
 public:
  Monitor(TrainContext& context, const RunModel& model, const Replay& replay,
          const RoundSource& source);

  void show_progress() const;
  // `learning` is what Replay::learn returned for the round.
  void log_round(const Round& round, const Json& learning);

  // Diagnoses the model, and finds which of the rules that it started with it has forgotten.
  void check();
  void check_if_due();

 private:
  void warn_of_blended_rules(RulesNames to_come) const;
  Json diagnosis(const Model& model, const Evaluator& evaluator);
  void find_forgotten_rules(const Contender& now, const Workers& workers);

  TrainContext& context_;
  const RunModel& model_;
  const Replay& replay_;
  const RoundSource& source_;
  std::optional<Suite> suite_;
  std::vector<PlayedGame> newest_games_;
  size_t rules_seen_ = 0;
  Stopwatch since_trim_;
  Stopwatch since_check_;
  double check_seconds_ = 0.05;  // This is how long the last check took.
  double checked_at_ = 0;        // This is the share of the budget that was spent by then.
};

}  // namespace gipfel
