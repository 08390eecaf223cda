#pragma once

#include "harness/report/findings.h"
#include "harness/run_folder.h"

namespace gipfel {

class Run;

struct Plan {
  std::string work;    // what the run will do, in a line or a few
  double seconds = 0;  // roughly
};

// One YAML `kind`: its settings, its work and its state. Run drives it.
class Experiment {
 public:
  virtual ~Experiment() = default;

  // With checks for all that can be checked before any work.
  virtual void declare(Schema& schema) = 0;
  // Whether the setting at that dotted path may differ when a run resumes.
  virtual bool may_change(const std::string& path) const = 0;
  // Called before declare() if the run resumes. `stored` will fill in what `given` lacks.
  virtual void prepare_to_resume(Value& /*given*/, Value& /*stored*/) {}
  // Defaults that follow from the settings as read. The settings are then read again over them.
  virtual Value derived_defaults(int /*threads*/) const { return Value::map(); }
  virtual Plan plan(int threads) const = 0;
  // A run resumes only with their model files as they were.
  virtual std::vector<PlayerSettings> players() const { return {}; }

  // Called in this order, restore() only if there is a saved state. work() returns early once
  // `run.stop` is set.
  virtual void prepare(Run& /*run*/) {}
  virtual void restore(const Json& state) = 0;
  virtual void work(Run& run) = 0;

  // Called at each save.
  virtual Json state(Run& run) = 0;
  virtual std::shared_ptr<Findings> findings(const Run& run) const = 0;

  // A kind with weights keeps its state in the file that holds them.
  virtual std::string state_file() const { return kStateFile; }
  virtual Json read_state(const Path& path) { return read_state_file(path); }
  virtual void write_state(const Path& path, const Json& state) { write_state_file(path, state); }

  double checkpoint_seconds = 5;
};

struct Kind {
  std::string name;
  std::string purpose;
  std::function<std::unique_ptr<Experiment>()> make;  // empty if this build cannot run it
  std::function<std::shared_ptr<Findings>()> blank_findings;
};

// `presets` go to the experiment's constructor.
template <typename Type, typename Found, typename... Presets>
Kind make_kind(std::string name, std::string purpose, const Presets&... presets) {
  return {std::move(name), std::move(purpose), [=] { return std::make_unique<Type>(presets...); },
          [] { return std::make_shared<Found>(); }};
}

}  // namespace gipfel
