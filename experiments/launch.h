#pragma once

#include "experiments/experiment.h"

namespace gipfel {

const std::vector<Kind>& all_kinds();

// An experiment with its settings read and checked.
class Launch {
 public:
  explicit Launch(const Value& document);

  // Every setting, with its default where none was given.
  const Value& resolved() const { return resolved_; }
  Plan plan() const { return experiment_->plan(); }

  // Runs in `folder`, or goes on there. A setting that cannot change on the way is refused by name.
  Findings run(const Path& folder, Console& console, const StopFlag& stop);

 private:
  void adopt_settings(Run& run) const;

  std::string kind_;
  std::unique_ptr<Experiment> experiment_;
  Value given_;
  Value resolved_;
};

// Runs `work` in a TBB arena of that many threads; 0 is one for each core.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace gipfel
