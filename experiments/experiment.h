#pragma once

#include <memory>

#include "base/settings.h"
#include "experiments/run/run.h"

namespace gipfel {

struct Plan {
  std::string work;    // what the run will do, in a line or a few
  double seconds = 0;  // roughly, on the current arena's threads
};

// The weights have left the range that a model can hold.
class Diverged : public Error {
 public:
  using Error::Error;
};

// One YAML `kind`.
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
  virtual Value derived_defaults() const { return Value::map(); }
  virtual Plan plan() const = 0;
  // Starts, or resumes from what the folder holds. Returns early, with its state saved, once
  // `run.stop` is set.
  virtual Findings perform(Run& run) = 0;

  // Between saves, for a kind that leaves their timing to the Run.
  double checkpoint_seconds = 5;
};

struct Kind {
  std::string name;
  std::string purpose;
  std::unique_ptr<Experiment> (*make)();
};

Kind train_kind();
Kind selfplay_kind();
Kind match_kind();
Kind ladder_kind();
Kind tune_kind();
Kind sweep_kind();
Kind balance_kind();

template <typename Type>
std::unique_ptr<Experiment> make_experiment() {
  return std::make_unique<Type>();
}

inline void declare_seed(Schema& schema, int64_t& seed) {
  schema.number("seed", seed, {0, 1e18}, "Every random choice follows from it.");
}

inline void declare_checkpoint_every(Schema& schema, double& seconds) {
  schema.duration(
      "checkpoint_every", seconds, {0, 86400},
      "How often the run is saved. A kill costs at most this, and the games under way.");
}

int thread_count();

}  // namespace gipfel
