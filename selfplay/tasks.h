#pragma once

#include <tbb/task_group.h>

#include <atomic>

namespace gipfel {

// TBB orders a task after its making inside its library. This says so where ThreadSanitizer sees
// it.
template <typename Work>
void start_task(tbb::task_group& group, Work work) {
  static std::atomic<unsigned> tasks_made = 0;
  tbb::task_handle task = group.defer([work] {
    static_cast<void>(tasks_made.load());
    work();
  });
  ++tasks_made;
  group.run(std::move(task));
}

}  // namespace gipfel
