#pragma once

#include "experiments/experiment.h"

namespace gipfel {

const std::vector<Kind>& all_kinds();

// An experiment with its settings read and checked.
class Launch {
 public:
  // If `folder` holds a run to resume, the keys that the document lacks keep that run's values.
  // Without a folder, it can be checked and planned but not run.
  explicit Launch(const Value& document, Path folder = {});

  // Every setting, with its default where none was given.
  const Value& resolved() const { return resolved_; }
  Plan plan() const { return experiment_->plan(); }

  // Runs in the folder, or resumes there. A setting that cannot change on the way is refused by
  // name.
  Findings run(Console& console, const StopFlag& stop);

 private:
  void read(const Value& document);
  void adopt_settings(Run& run) const;

  const Kind* kind_;
  Path folder_;
  std::unique_ptr<Experiment> experiment_;
  Value given_;
  Value resolved_;
};

// Runs `work` in a TBB arena of that many threads; 0 is one for each core.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace gipfel
