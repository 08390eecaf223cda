#include "selfplay/work_sharing.h"

#include <tbb/task_arena.h>

#include <algorithm>

#include "selfplay/tasks.h"

namespace gipfel {

void on_idle_threads(size_t count, const LoopBody& body) {
  std::atomic<size_t> started = 0;
  const auto work = [&] {
    for (size_t i = started++; i < count; i = started++) body(i);
  };
  const size_t threads = std::min<size_t>(count, tbb::this_task_arena::max_concurrency());
  // Without isolation, the waiting thread could take up some other, much longer task.
  tbb::this_task_arena::isolate([&] {
    TaskGroup tasks;
    for (size_t i = 0; i < threads; ++i) tasks.start(work);
    tasks.wait();
  });
}

void WorkSharing::for_each(size_t count, const LoopBody& body) {
  if (count <= 1) return on_this_thread(count, body);
  Loop loop{count, body};
  std::unique_lock lock(mutex_);
  open_.push_back(&loop);
  has_work_ = true;
  opened_.notify_one();
  while (loop.started < count) run_next(loop, lock);
  loop.is_over.wait(lock, [&] { return loop.ended == count; });
  if (loop.failure) std::rethrow_exception(loop.failure);
}

bool WorkSharing::help() {
  if (!has_work_.load(std::memory_order_relaxed)) return false;
  std::unique_lock lock(mutex_);
  if (open_.empty()) return false;
  run_next(*open_.back(), lock);
  return true;
}

void WorkSharing::wait_for_work() {
  std::unique_lock lock(mutex_);
  if (open_.empty()) opened_.wait_for(lock, std::chrono::milliseconds(5));
}

void WorkSharing::run_next(Loop& loop, std::unique_lock<std::mutex>& lock) {
  const size_t number = loop.started++;
  if (loop.started == loop.count) std::erase(open_, &loop);
  const bool has_more = has_work_ = !open_.empty();
  lock.unlock();
  if (has_more) opened_.notify_one();  // Each thread wakes the next, so none wakes for nothing.
  std::exception_ptr failure;
  try {
    loop.body(number);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  if (!loop.failure) loop.failure = failure;
  if (++loop.ended == loop.count) loop.is_over.notify_one();
}

}  // namespace gipfel
