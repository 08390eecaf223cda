#pragma once

#include "base/overrides.h"
#include "base/resources.h"
#include "harness/report/findings.h"
#include "harness/run_folder.h"

namespace gipfel {

class Run;

struct Plan {
  std::string work;    // what the run will do, in a line or a few
  double seconds = 0;  // roughly
};

// A setting that ends a run, such as `games`, once the run has reached it.
struct SpentLimit {
  std::string key;  // its dotted path
  std::string value;
};

inline std::optional<SpentLimit> limit_if(bool is_reached, std::string key, const auto& value) {
  if (!is_reached) return std::nullopt;
  return SpentLimit{std::move(key), fmt::to_string(value)};
}

// One YAML `kind`: its settings, its work and its state. Run drives it.
class Experiment {
 public:
  virtual ~Experiment() = default;

  // Declares the settings, with a check for everything that can be checked before any work.
  virtual void declare(Schema& schema) = 0;
  // Whether the setting at that dotted path may differ when a run resumes.
  virtual bool may_change(const std::string& path) const = 0;
  // Whether a change to that setting alters the findings even if no game follows.
  virtual bool shapes_findings(const std::string& /*path*/) const { return false; }
  // Called before the settings are read, if the run resumes. `stored` then fills in what `given`
  // lacks.
  virtual void prepare_to_resume(Value& /*given*/, Value& /*stored*/) {}
  // Called once the settings are read, to give the keys that nobody gave the values that follow
  // from the others. The keys of a stored run count as given.
  virtual void derive_defaults(const GivenKeys& /*given*/, int /*threads*/) {}
  virtual Plan plan(int threads) const = 0;
  // A run resumes only if these players' model files are unchanged.
  virtual std::vector<PlayerSettings> players() const { return {}; }
  // A sentence with the command that puts a stored run's work to use. A refusal ends with it.
  virtual std::string reuse_advice(const Path& folder) const {
    return fmt::format("Its results stay as they are. To see them: {} report {}", program_command(),
                       shell_word(folder.string()));
  }

  // These are called in this order: restore() only if there is a saved state, and take_change() for
  // each setting that differs from the stored one. A dry run calls all but work(), so the others
  // must write nothing, and whatever can refuse a run belongs in them. work() returns early once
  // `run.stop` is set.
  virtual void prepare(const Path& /*folder*/) {}
  virtual void restore(const Json& state) = 0;
  virtual void take_change(const std::string& /*path*/) {}
  virtual void check(Run& /*run*/) {}
  virtual void work(Run& run) = 0;

  // Returns the limit that leaves a restored run nothing to do, if there is one.
  virtual std::optional<SpentLimit> spent_limit() const { return std::nullopt; }

  // These two are called at each save.
  virtual Json state(Run& run) = 0;
  virtual std::shared_ptr<Findings> findings(const Run& run) const = 0;

  // A kind with weights keeps its state in the file that holds them. The state holds the stored
  // settings, so it is read before the present ones are.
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
