#pragma once

#include <algorithm>

#include "base/stopwatch.h"
#include "training/cpu_clock.h"
#include "training/progress.h"
#include "training/train_settings.h"

namespace gipfel {

// Tells how much of a training budget is spent. Any thread may read it, once it has resumed.
class BudgetClock {
 public:
  BudgetClock(const TrainSettings& settings, const Cluster* cluster)
      : settings_(settings), cpu_clock_(cluster) {}

  void resume_from(const TrainProgress& progress) {
    earlier_seconds_ = progress.seconds;
    clock_.lap();
    cpu_clock_.restart_from(progress.cpu_seconds);
  }

  // Keeps time back for the last rating, the last match against `classic`, and saving.
  void reserve(double rating_seconds, double classic_seconds) {
    reserved_ = rating_seconds +
                std::min(kSavingSeconds + 1.1 * classic_seconds, settings_.budget.seconds / 10);
  }

  double seconds() const { return earlier_seconds_ + clock_.seconds(); }

  double cpu_seconds() const { return cpu_clock_.seconds(); }

  double time_share() const {
    const Budget& budget = settings_.budget;
    return std::max(budget.seconds == 0 ? 0 : seconds() / (budget.seconds - reserved_),
                    budget.cpu_seconds == 0 ? 0 : cpu_seconds() / budget.cpu_seconds);
  }

  double count_share(const GameStats& totals, const RoundCursor& cursor) const {
    const auto share = [](int64_t done, int64_t limit) {
      return limit == 0 ? 0 : static_cast<double>(done) / static_cast<double>(limit);
    };
    return std::max(
        {share(totals.games, settings_.budget.games),
         share(totals.samples, settings_.budget.positions),
         settings_.plays() ? 0 : share(cursor.outside_shards, std::ssize(settings_.shard_files))});
  }

  bool is_training_time_up() const { return time_share() >= settings_.budget.pause_at; }
  bool is_all_time_up() const {
    return settings_.budget.seconds > 0 && seconds() >= settings_.budget.seconds - kSavingSeconds;
  }

  // Returns a text that differs whenever the budget does, for checkpoints to hold.
  std::string budget_text() const {
    const Budget& budget = settings_.budget;
    return fmt::format("{:g} {:g} {} {} {:g} {} {:d}", budget.seconds, budget.cpu_seconds,
                       budget.games, budget.positions, budget.pause_at,
                       settings_.shard_files.size(), settings_.plays());
  }

 private:
  static constexpr double kSavingSeconds = 1.5;

  const TrainSettings& settings_;
  Stopwatch clock_;
  CpuClock cpu_clock_;
  double earlier_seconds_ = 0;
  std::atomic<double> reserved_ = 0;
};

}  // namespace gipfel
