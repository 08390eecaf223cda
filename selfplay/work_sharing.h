#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <vector>

#include "base/parallel_for.h"

namespace gipfel {

// Runs a parallel loop on the idle threads of the current TBB arena.
void on_idle_threads(size_t count, const LoopBody& body);

// Parallel loops for an arena with no idle threads. TBB gives a task only to a thread whose last
// one has ended, and an actor's lasts for the whole run; so actors look here between their batches.
class WorkSharing {
 public:
  // Runs a parallel loop on the calling thread and any that help. Loops may be nested.
  void for_each(size_t count, const LoopBody& body);

  // Runs one body, if one is waiting. It costs one read if not.
  bool help();
  // Returns when a body is waiting, or after a moment.
  void wait_for_work();

 private:
  struct Loop {
    size_t count;
    const LoopBody& body;
    size_t started = 0;
    size_t ended = 0;
    std::exception_ptr failure = {};
    std::condition_variable is_over = {};
  };

  void run_next(Loop& loop, std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable opened_;
  std::vector<Loop*> open_;  // with bodies yet to start
  std::atomic<bool> has_work_ = false;
};

}  // namespace gipfel
