#pragma once

#include <tbb/task_group.h>

#include <atomic>

namespace gipfel {

// TBB orders a task after its creation and before the end of the wait, but inside its own library.
// This group states both orderings where ThreadSanitizer can see them.
class TaskGroup {
 public:
  template <typename Work>
  void start(Work work) {
    tbb::task_handle task = group_.defer([work] {
      note_order();
      const NoteAtEnd note;
      work();
    });
    note_order();
    group_.run(std::move(task));
  }

  void wait() {
    const NoteAtEnd note;
    group_.wait();
  }

 private:
  struct NoteAtEnd {
    ~NoteAtEnd() { note_order(); }
  };

  static void note_order() {
    static std::atomic<unsigned> events = 0;
    ++events;
  }

  tbb::task_group group_;
};

}  // namespace gipfel
