#pragma once

#include "base/usage.h"
#include "experiments/run/console.h"
#include "experiments/run/engine_fingerprint.h"
#include "experiments/run/provenance.h"
#include "experiments/run/run_folder.h"
#include "search/player.h"
#include "selfplay/cluster.h"

namespace gipfel {

// What a run has found so far.
struct Findings {
  std::string answer;            // in a sentence
  Json result = Json::object();  // with no times and no paths, so that runs can be compared
  Json timing = Json::object();
  Json paths = Json::object();  // within the run folder
  std::string advice;           // what to do next, for the terminal
};

enum class RunStatus : uint8_t { kRunning, kStopped, kFailed, kFinished };

// What an experiment works with.
class Run {
 public:
  Run(std::string kind, const Path& path, Console& user, const StopFlag& stop_flag)
      : folder(path), console(user), stop(stop_flag), kind_(std::move(kind)) {}

  // Writes summary.json and report.html.
  void publish(const Findings& findings, RunStatus status = RunStatus::kRunning);

  // Marks what this process last published as failed, as far as the disk allows.
  void publish_failure(const std::string& cause);

  // Says it once, and keeps it for the summary and the report.
  void warn(const std::string& warning);
  Warn warner() {
    return [this](const std::string& warning) { warn(warning); };
  }

  // To be called before more games are played. If Gipfel's own parts have changed since the last
  // ones, a warning that says `when` stays with the run.
  void note_provenance(const Provenance& now, const std::string& when);
  // For a kind that saves its own state; resume() and save() do it for the others.
  void restore_provenance(const Json& state);
  void save_provenance(Json& state) const;

  // Hands the saved state, if there is one, to `restore`.
  void resume(const std::function<void(const Json&)>& restore);
  bool is_save_due() const { return since_save_.seconds() >= checkpoint_seconds; }
  void save(Json state);
  // Also publishes.
  void save(Json state, const Findings& findings);
  // For findings that take long to publish: whether that would still be a small part of the time.
  bool is_publishing_due() const { return since_publishing_.seconds() >= 30 * publishing_seconds_; }
  // With the time of earlier processes, as far as they saved it.
  double seconds() const { return earlier_seconds_ + clock_.seconds(); }

  RunFolder folder;
  Console& console;
  const StopFlag& stop;
  double checkpoint_seconds = 0;
  std::map<std::string, EngineFingerprint> engines;  // by command and options; saved with the run

 private:
  std::string kind_;
  std::optional<Findings> published_;
  Stopwatch clock_;
  double cpu_seconds_at_start_ = cpu_seconds();
  std::vector<std::string> warnings_;
  Provenance provenance_;
  Stopwatch since_save_;
  Stopwatch since_publishing_;
  double publishing_seconds_ = 0;
  const Cluster* cluster_ = ClusterScope::current();
  double earlier_seconds_ = 0;
};

}  // namespace gipfel
