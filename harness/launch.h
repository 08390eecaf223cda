#pragma once

#include "harness/run.h"
#include "harness/stored_settings.h"
#include "models/inference.h"

namespace gipfel {

// An experiment that is ready to run. Making one reads and checks the settings and the stored run,
// and writes nothing, so a dry run and a real one refuse the same things.
class Launch {
 public:
  // If `folder` holds a run to resume, the keys that the document lacks keep that run's values, and
  // a change that the run cannot take is an Error. Without a folder, the experiment can be checked
  // and planned but not run.
  Launch(Kind kind, const Value& document, Path folder = {}, Cluster* cluster = nullptr);

  // Every setting, with its default where none was given.
  const Value& resolved() const { return resolved_; }
  Plan plan() const { return experiment_->plan(thread_count(cluster_)); }

  // Throws a PlacedError if the settings name a GPU that is not here.
  void check_machine() const { check_devices(filled_); }
  // Runs in the folder, or resumes there. Call it at most once.
  std::shared_ptr<const Findings> run(Console& console, const StopFlag& stop);

 private:
  void read_settings(std::optional<Value> stored);
  void check_changes(const Value& stored, const Value& given);
  [[noreturn]] void refuse(const SettingChange& change) const;
  Json read_last_good_state();
  void restore_state();

  Kind kind_;
  Path folder_;
  Cluster* cluster_;
  std::unique_ptr<Experiment> experiment_;
  Value filled_;  // the document, completed by the stored run's keys
  Value resolved_;
  RunStart start_;
};

}  // namespace gipfel
