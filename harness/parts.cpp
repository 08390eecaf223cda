#include "harness/parts.h"

#include <tbb/task_arena.h>

#include <future>
#include <sstream>

#include "harness/launch.h"
#include "training/checkpoint.h"

namespace gipfel {
namespace {

constexpr std::chrono::milliseconds kPollInterval{50};

std::shared_ptr<const Findings> launch(Run& whole, const Part& part, Console& console,
                                       const StopFlag& stop, Cluster* cluster) {
  try {
    return Launch(part.kind, part.document, part.folder, cluster).run(console, stop);
  } catch (const Diverged&) {
    whole.console.set_label("");
    whole.console.say(part.folder.string() + " has diverged, and keeps its last saved model.");
    return {};
  }
}

void run_side_by_side(Run& whole, std::span<const Part> parts, size_t at_once,
                      const std::function<void(const Part&)>& on_end) {
  StopFlag stop = false;  // also set when one part fails
  std::atomic<size_t> started = 0;
  std::atomic<size_t> ended = 0;
  std::mutex mutex;
  const auto work = [&] {
    for (size_t next = started++; next < parts.size() && !stop; next = started++) {
      std::ostringstream unread;
      Console quiet(unread, 0);
      try {
        tbb::task_arena(1).execute([&] { launch(whole, parts[next], quiet, stop, nullptr); });
        const std::lock_guard lock(mutex);
        on_end(parts[next]);
        ++ended;
      } catch (...) {
        stop = true;
        throw;
      }
    }
  };
  std::vector<std::future<void>> workers(std::min(at_once, parts.size()));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);

  for (auto& worker : workers) {
    while (worker.wait_for(kPollInterval) != std::future_status::ready) {
      if (whole.stop) stop = true;
      const double share = static_cast<double>(ended) / static_cast<double>(parts.size());
      whole.show_progress(share, [&] {
        return fmt::format("{} of {} training runs have ended, {} are running", ended.load(),
                           parts.size(), std::min(started.load(), parts.size()) - ended);
      });
    }
  }
  for (auto& worker : workers) worker.get();
}

}  // namespace

void check_part(const Run& whole, const Part& part) {
  std::ostringstream unread;  // The part gives its own warnings when it runs.
  Console quiet(unread, 0);
  Launch(part.kind, part.document, part.folder, whole.cluster).check(quiet, whole.stop);
}

std::shared_ptr<const Findings> run_part(Run& whole, const Part& part) {
  whole.console.set_label(part.label);
  auto found = launch(whole, part, whole.console, whole.stop, whole.cluster);
  whole.console.set_label("");
  return found;
}

void run_parts(Run& whole, std::span<const Part> parts, int side_by_side,
               const std::function<void(const Part&)>& on_end) {
  if (side_by_side > 1) {
    run_side_by_side(whole, parts, side_by_side, on_end);
    return;
  }
  for (const Part& part : parts) {
    if (whole.stop) return;
    run_part(whole, part);
    on_end(part);
  }
}

}  // namespace gipfel
