#pragma once

#include "base/usage.h"
#include "harness/console.h"
#include "harness/experiment.h"

namespace gipfel {

// What Launch has read and checked for a run to start from.
struct RunStart {
  std::string settings;              // the text of config.yaml
  std::string given;                 // the part of it that the user gave, as YAML
  std::vector<std::string> changes;  // a sentence for each setting that differs from the stored one
  uint32_t models = 0;               // the checksum of the players' models
  std::optional<Json> state;  // if the run resumes; the experiment has already restored its part
  std::string damage;         // why the latest save could not be read, if `state` is the one before
};

// The one driver: it resumes an experiment, saves it as it works, and publishes its findings.
class Run : public RunContext {
 public:
  // Has the experiment check the run, and writes nothing.
  Run(std::string kind, Experiment& experiment, const Path& path, RunStart start, Console& user,
      const StopFlag& stop_flag, Cluster* other_ranks);

  // Takes the folder. Returns when the work is done or stopped.
  std::shared_ptr<const Findings> drive();

  void say(const std::string& line) override { console.say(line); }
  void warn(const std::string& warning) override;
  void show_progress(double share_done, const std::function<std::string()>& status) override;
  void log_metrics(const std::string& event, int64_t step, const Json& fields) override {
    files_->log_metrics(event, step, fields);
  }
  void log_by_cpu_seconds(const std::string& event, double spent, const Json& fields) override {
    files_->log_by_cpu_seconds(event, spent, fields);
  }
  void note_provenance(const Provenance& now, const std::string& when) override;
  void save() override;
  void save_if_due() override;

  // Both times include those of earlier processes, as far as they were saved. Processor time
  // includes the other ranks'.
  double seconds() const { return earlier_seconds_ + clock_.seconds(); }
  double processor_seconds() const;

  Console& console;

 private:
  void resume();
  void save_state();
  void publish(const std::string& status);
  void publish_failure(const std::string& cause);
  void write_summary(const std::string& status);
  Json process_figures() const;

  std::string kind_;
  Experiment& experiment_;
  RunStart start_;
  std::unique_ptr<RunFolder> files_;
  bool is_resumed_;
  bool has_stored_settings_ = false;
  Provenance provenance_;
  std::vector<std::string> warnings_;
  std::shared_ptr<Findings> published_;

  Stopwatch clock_;
  double earlier_seconds_ = 0;
  double earlier_processor_seconds_ = 0;
  double cpu_seconds_at_start_ = cpu_seconds();
  Stopwatch since_save_;
  Stopwatch since_publishing_;
  double publishing_seconds_ = 0;
  std::optional<double> first_share_;  // the first progress that this process showed
  Stopwatch since_first_share_;
};

}  // namespace gipfel
