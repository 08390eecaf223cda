#pragma once

#include "harness/run.h"
#include "harness/stored_settings.h"
#include "models/inference.h"

namespace gipfel {

// An experiment that is ready to run. Only run() writes anything, and it first checks what check()
// does, so a dry run and a real one refuse the same things.
class Launch {
 public:
  // If `folder` holds a run to resume, that run keeps the defaults that it has had, and a change
  // that it cannot take is an Error. Without a folder, the experiment can only be planned.
  Launch(Kind kind, const Value& document, Path folder = {}, Cluster* cluster = nullptr);

  // Every setting, with its default where none was given.
  const Value& resolved() const { return resolved_; }
  Plan plan() const { return experiment_->plan(thread_count(cluster_)); }

  // Names the limit that the stored run has reached, if it has nothing to do. Otherwise it is
  // empty.
  const std::string& why_idle() const { return why_idle_; }

  // Throws a PlacedError if the settings name a GPU that is not here.
  void check_machine() const { check_devices(filled_); }
  // Call one of these two, once. check() makes the checks that go beyond the settings, such as
  // those of outside engines. run() then runs in the folder, or resumes there.
  void check(Console& console, const StopFlag& stop);
  std::shared_ptr<const Findings> run(Console& console, const StopFlag& stop);

 private:
  void read_settings(std::optional<Value> stored, const Value& given_earlier);
  void prepare(const Value& document);
  void open_stored_run(const Value& document);
  Json read_last_good_state();
  [[noreturn]] void refuse(const SettingChange& change) const;
  void restore_state(Json& state);
  void find_why_idle(const std::vector<SettingChange>& changes);
  std::shared_ptr<const Findings> stored_findings() const;

  Kind kind_;
  Path folder_;
  Cluster* cluster_;
  std::unique_ptr<Experiment> experiment_;
  Value filled_;  // the document, completed by the stored run's keys
  Value resolved_;
  RunStart start_;
  bool has_true_config_ = true;  // Whether config.yaml still holds the stored settings.
  std::string why_idle_;
};

}  // namespace gipfel
