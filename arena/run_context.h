#pragma once

#include "arena/engine_fingerprint.h"
#include "arena/provenance.h"
#include "base/settings.h"
#include "selfplay/game_runner.h"

namespace gipfel {

using Warn = std::function<void(const std::string&)>;

// What games and training need of the run that they are part of.
class RunContext {
 public:
  RunContext(Path path, const StopFlag& stop_flag, Cluster* other_ranks)
      : folder(std::move(path)), stop(stop_flag), cluster(other_ranks) {}
  virtual ~RunContext() = default;

  virtual void say(const std::string& line) = 0;
  // Says the warning once, and keeps it for the summary and the report.
  virtual void warn(const std::string& warning) = 0;
  Warn warner() {
    return [this](const std::string& warning) { warn(warning); };
  }
  // `status` is called only if it will be shown.
  virtual void show_progress(double share_done, const std::function<std::string()>& status) = 0;

  // Adds a line to metrics.jsonl, and its numbers to TensorBoard at `step`.
  virtual void log_metrics(const std::string& event, int64_t step, const Json& fields) = 0;
  // Logs to TensorBoard alone, for a second plot of the same numbers against processor time.
  virtual void log_by_cpu_seconds(const std::string& event, double seconds, const Json& fields) = 0;
  // Call this before more games are played. If Gipfel's search has changed since the last
  // games, a warning that says `when` stays with the run.
  virtual void note_provenance(const Provenance& now, const std::string& when) = 0;

  // Call these two only when the work's state is consistent.
  virtual void save() = 0;
  virtual void save_if_due() = 0;

  // Holds the run to a file that its games depend on: it throws if the run has had another checksum
  // under that name.
  void expect_unchanged(const std::string& name, uint32_t checksum) {
    if (inputs.emplace(name, checksum).first->second != checksum) {
      throw Error("{}: {} has changed since this run began; start a new run with --out",
                  folder.string(), name);
    }
  }

  const Path folder;
  const StopFlag& stop;
  Cluster* const cluster;                            // null in a lone process
  std::map<std::string, EngineFingerprint> engines;  // by command and options; saved with the run
  std::map<std::string, uint32_t> inputs;            // the checksums by name; saved too
};

// Whether the `number`th event of one type goes into the metrics. Each of the first `dense` does,
// and then ever fewer, so that the log and the report stay small however long the run is.
inline bool is_logged(uint64_t number, uint64_t dense = 500) {
  return number % (1 + number / dense) == 0;
}

inline void declare_seed(Schema& schema, int64_t& seed) {
  schema.number("seed", seed, {0, 1e18}, "Every random choice follows from it.");
}

inline void declare_checkpoint_every(Schema& schema, double& seconds) {
  schema.duration(
      "checkpoint_every", seconds, {0, 86400},
      "How often the run is saved. A kill costs at most this, and the games under way.");
}

}  // namespace gipfel
