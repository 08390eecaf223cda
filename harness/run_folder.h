#pragma once

#include <optional>

#include "arena/run_context.h"
#include "base/files.h"
#include "base/json.h"
#include "harness/report/summary.h"
#include "harness/tensorboard.h"

namespace gipfel {

inline constexpr auto kConfigFile = "config.yaml";
inline constexpr auto kStateFile = "state.json";

// A state holds its logs' sizes at `logs`. Writing keeps the previous file as a fallback.
void write_state_file(const Path& path, Json state);
Json read_state_file(const Path& path);

// Returns the folder's format version. Throws unless it is a run folder that this program reads.
int check_is_run_folder(const Path& folder);

// Both return the file in the current version. A folder has no settings until it holds work.
std::optional<Value> read_stored_settings(const Path& folder);
Summary read_summary(const Path& folder);

// Whether a process of this machine is running there.
bool is_live(const Path& folder);

// Whether the summary says that the run has finished, and the files that it names are there.
bool is_finished_and_published(const Path& folder);

// Whether a run has saved anything there to resume from.
bool holds_work(const Path& folder);

// Throws if the folder is in use, holds anything but a run, or holds results that a new start would
// replace. A folder that is missing or empty passes.
void check_can_run_in(const Path& folder);

// A run's folder, locked for as long as this object lives.
class RunFolder {
 public:
  // Makes the folder if need be. Throws if another process has locked it.
  explicit RunFolder(Path path);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;
  ~RunFolder();

  // Writes config.yaml, adds to changes.txt, and marks the folder with the current version.
  void store_settings(const std::string& yaml, const std::vector<std::string>& changes) const;

  // These two implement RunContext's functions of the same names.
  void log_metrics(const std::string& event, int64_t step, const Json& fields);
  void log_by_cpu_seconds(const std::string& event, double seconds, const Json& fields);

  // The logs grow between saves. A run saves their sizes with its state, and cuts them back when
  // it resumes, so that nothing is in them twice or in part.
  Json log_sizes() const;
  void rewind_logs(const Json& sizes, const Warn& warn);

 private:
  Path path_;
  int lock_ = -1;
  TensorBoardLog tensorboard_;
  // A restart mark holds for every tag of a folder, so other steps need a folder of their own.
  TensorBoardLog by_cpu_seconds_;
};

}  // namespace gipfel
