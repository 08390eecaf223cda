#pragma once

#include <atomic>

#include "base/stopwatch.h"
#include "base/usage.h"
#include "selfplay/cluster.h"
#include "selfplay/game_runner.h"

namespace gipfel {

// Measures the processor time of one run, on all its ranks. A run on one thread counts only that
// thread, so that several can share a process. It is cheap to poll, since it asks the system only
// now and then.
class CpuClock {
 public:
  explicit CpuClock(const Cluster* cluster) : cluster_(cluster) { restart_from(0); }

  void restart_from(double seconds) {
    start_ = read() - seconds;
    latest_ = seconds;
  }

  double seconds() const {
    if (const double now = wall_.seconds(); now >= next_reading_) {
      next_reading_ = now + kInterval;
      latest_ = read() - start_;
    }
    return latest_;
  }

 private:
  static constexpr double kInterval = 0.005;

  double read() const {
    if (cluster_ != nullptr) return cpu_seconds() + cluster_->cpu_seconds();
    return is_on_one_thread_ ? thread_cpu_seconds() : cpu_seconds();
  }

  const Cluster* cluster_;
  bool is_on_one_thread_ = thread_count() == 1;
  Stopwatch wall_;
  double start_ = 0;
  mutable std::atomic<double> next_reading_ = 0;
  mutable std::atomic<double> latest_ = 0;
};

}  // namespace gipfel
