#pragma once

#include <optional>

#include "arena/run_context.h"
#include "base/files.h"
#include "base/json.h"
#include "harness/tensorboard.h"

namespace gipfel {

inline constexpr int kRunFolderVersion = 1;

inline constexpr auto kStateFile = "state.json";

// A run's state, with its logs' sizes at `logs`. Writing keeps the file before.
void write_state_file(const Path& path, Json state);
Json read_state_file(const Path& path);

// An Error unless `folder` is a run folder in a version that this program reads.
void check_is_run_folder(const Path& folder);

// Whether a process of this machine is running there.
bool is_live(const Path& folder);

// Whether a run has saved anything there to resume from.
bool holds_work(const Path& folder);

// An Error if it holds a run's results but nothing to resume from: a new start would replace them.
void check_nothing_would_be_lost(const Path& folder);

// A run's folder, locked for as long as this object lives.
class RunFolder {
 public:
  // Makes the folder if need be. One that is in use, or holds anything but a run, is an Error.
  explicit RunFolder(Path path);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;
  ~RunFolder();

  // As a RunContext's.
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
