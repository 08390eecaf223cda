#pragma once

#include <atomic>
#include <thread>

#include "base/json_fields.h"
#include "base/parallel_for.h"
#include "training/cpu_clock.h"

namespace gipfel {

// These are shares of one process's processor time. Self-play has all that is not charged to
// another.
struct CpuShares {
  double selfplay = 0;
  double learning = 0;    // This covers building samples, and the steps.
  double storing = 0;     // This covers shards, records, checkpoints and reports.
  double publishing = 0;  // This covers quantising the network, and packing it for other ranks.
  double rating = 0;      // This also covers diagnosis, and the matches against `classic`.
};
GIPFEL_JSON(CpuShares, selfplay, learning, storing, publishing, rating)

struct ThreadUse {
  CpuShares cpu_shares;
  double actors_waiting_share = 0;  // The threads waited for the learner this much of the time.
  std::string limited_by;           // This is `selfplay` or `learner`.
};
GIPFEL_JSON(ThreadUse, cpu_shares, actors_waiting_share, limited_by)

inline std::string limiting_part(double actors_waiting_share, bool plays) {
  constexpr double kNotableWaiting = 0.1;
  return plays && actors_waiting_share < kNotableWaiting ? "selfplay" : "learner";
}

// Sums the processor time of one activity, on all the threads that take part.
class CpuAccount {
 public:
  // Runs `work`, and gives it `parallel` with the helpers' time charged too.
  void charge(const ParallelFor& parallel, const std::function<void(const ParallelFor&)>& work) {
    const auto owner = std::this_thread::get_id();
    charge([&] {
      work([&](size_t count, const LoopBody& body) {
        parallel(count, [&](size_t i) {
          if (std::this_thread::get_id() == owner) return body(i);
          charge([&] { body(i); });
        });
      });
    });
  }

  void charge(const std::function<void()>& work) {
    const double start = thread_cpu_seconds();
    work();
    seconds_ += thread_cpu_seconds() - start;
  }

  double seconds() const { return seconds_; }

 private:
  std::atomic<double> seconds_ = 0;
};

class CpuAccounts {
 public:
  ThreadUse use(double held_seconds, bool plays) const {
    const double charged =
        learning.seconds() + storing.seconds() + publishing.seconds() + rating.seconds();
    const double total = std::max({cpu_clock_.seconds(), charged, 1e-9});
    const double waiting = held_seconds / (clock_.seconds() * thread_count());
    return {{1 - charged / total, learning.seconds() / total, storing.seconds() / total,
             publishing.seconds() / total, rating.seconds() / total},
            waiting,
            limiting_part(waiting, plays)};
  }

  CpuAccount learning;
  CpuAccount storing;
  CpuAccount publishing;
  CpuAccount rating;

 private:
  Stopwatch clock_;
  CpuClock cpu_clock_{nullptr};
};

}  // namespace gipfel
