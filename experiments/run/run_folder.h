#pragma once

#include <optional>

#include "base/files.h"
#include "experiments/run/json.h"
#include "experiments/run/last_good.h"
#include "experiments/run/tensorboard.h"

namespace gipfel {

inline constexpr int kRunFolderVersion = 1;

inline constexpr auto kCheckpointFile = "checkpoint.safetensors";

// An Error unless `folder` is a run folder in a version that this program reads.
void check_is_run_folder(const Path& folder);

// Whether a run has saved anything there to resume from.
bool holds_work(const Path& folder);

// An Error if it holds a run's results but nothing to resume from: a new start would replace them.
void check_nothing_would_be_lost(const Path& folder);

// Whether the `number`th of a run's like events goes into its metrics: each of the first `dense`,
// and then ever fewer, so that the log and the report stay small however long it runs.
inline bool is_logged(uint64_t number, uint64_t dense = 500) {
  return number % (1 + number / dense) == 0;
}

// A run's folder, locked for as long as this object lives.
class RunFolder {
 public:
  // Makes the folder if need be. One that is in use, or holds anything but a run, is an Error.
  explicit RunFolder(Path path);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;
  ~RunFolder();

  const Path& path() const { return path_; }
  Path operator/(std::string_view name) const { return path_ / name; }

  // Adds a line to metrics.jsonl, and its numbers to TensorBoard at `step`.
  void log_metrics(const std::string& event, int64_t step, const Json& fields);

  // To TensorBoard alone, for a second plot of the same numbers.
  void log_by_cpu_seconds(const std::string& event, double seconds, const Json& fields);

  // The logs grow between saves. A run saves their sizes with its state, and cuts them back when
  // it resumes, so that nothing is in them twice or in part.
  Json log_sizes() const;
  void rewind_logs(const Json& sizes, const Warn& warn);

  void save_state(const Json& state) const;
  // Rewinds the logs too; to nothing, if there is no state.
  std::optional<Json> resume_state(const Warn& warn);

 private:
  Path path_;
  int lock_ = -1;
  TensorBoardLog tensorboard_;
  // A restart mark holds for every tag of a folder, so other steps need a folder of their own.
  TensorBoardLog by_cpu_seconds_;
};

}  // namespace gipfel
