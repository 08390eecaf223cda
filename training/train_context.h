#pragma once

#include "arena/run_context.h"
#include "training/budget_clock.h"
#include "training/cpu_accounts.h"

namespace gipfel {

// What all the parts of a training run share.
struct TrainContext {
  TrainContext(const TrainSettings& its_settings, RunContext& its_run, TrainProgress so_far)
      : settings(its_settings),
        run(its_run),
        progress(std::move(so_far)),
        clock(its_settings, its_run.cluster) {}

  bool should_stop() const { return run.stop || clock.is_training_time_up(); }
  double count_share() const { return clock.count_share(progress.totals, progress.cursor); }
  double share_done() const { return std::max(clock.time_share(), count_share()); }
  bool is_finished() const { return progress.finished_budget == clock.budget_text(); }

  const TrainSettings& settings;
  RunContext& run;
  TrainProgress progress;
  BudgetClock clock;
  CpuAccounts accounts;
};

}  // namespace gipfel
