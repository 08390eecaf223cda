#pragma once

#include "harness/run.h"
#include "models/inference.h"

namespace gipfel {

// An experiment with its settings read and checked.
class Launch {
 public:
  // If `folder` holds a run to resume, the keys that the document lacks keep that run's values.
  // Without a folder, it can be checked and planned but not run.
  Launch(Kind kind, const Value& document, Path folder = {}, Cluster* cluster = nullptr);

  // Every setting, with its default where none was given.
  const Value& resolved() const { return resolved_; }
  Plan plan() const { return experiment_->plan(thread_count(cluster_)); }

  // A PlacedError if the settings name a GPU that is not here.
  void check_machine() const { check_devices(filled_); }
  // Runs in the folder, or resumes there. A setting that cannot change on the way is refused by
  // name.
  std::shared_ptr<const Findings> run(Console& console, const StopFlag& stop);

 private:
  void read(const Value& document);
  void adopt_settings(Run& run) const;

  Kind kind_;
  Path folder_;
  Cluster* cluster_;
  std::unique_ptr<Experiment> experiment_;
  Value given_;
  Value filled_;  // with the stored run's keys
  Value resolved_;
};

}  // namespace gipfel
