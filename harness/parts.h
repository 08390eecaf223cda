#pragma once

#include <span>

#include "base/value.h"
#include "harness/run.h"

namespace gipfel {

// A run of its own, in a folder below a larger run's. It resumes as any run does.
struct Part {
  std::string label;
  Kind kind;
  Value document;
  Path folder;
};

// Throws if running the part would be refused. It writes nothing.
void check_part(const Run& whole, const Part& part);

// Runs the part. Training that diverges is only reported: it leaves its last saved model, and
// returns no findings.
std::shared_ptr<const Findings> run_part(Run& whole, const Part& part);

// Runs the parts one after another on all the threads, or, if `side_by_side` is above 1, that many
// at once on a thread each. `on_end` is called for one part at a time. Returns early if the whole
// run is stopped.
void run_parts(Run& whole, std::span<const Part> parts, int side_by_side,
               const std::function<void(const Part&)>& on_end);

}  // namespace gipfel
