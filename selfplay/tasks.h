#pragma once

#include <tbb/task_group.h>

#include <atomic>
#include <memory>

namespace gipfel {

// TBB orders a task after its making, and before the end of the wait, inside its library. This
// group says both where ThreadSanitizer sees them.
class TaskGroup {
 public:
  template <typename Work>
  void start(Work work) {
    tbb::task_handle task = group_.defer([work] {
      note_order();
      const auto at_end = [](const Work* /*work*/) { note_order(); };
      const std::unique_ptr<const Work, decltype(at_end)> guard(&work, at_end);
      work();
    });
    note_order();
    group_.run(std::move(task));
  }

  void wait() {
    const auto at_end = [](TaskGroup* /*group*/) { note_order(); };
    const std::unique_ptr<TaskGroup, decltype(at_end)> guard(this, at_end);
    group_.wait();
  }

 private:
  static void note_order() {
    static std::atomic<unsigned> events = 0;
    ++events;
  }

  tbb::task_group group_;
};

}  // namespace gipfel
