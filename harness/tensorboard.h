#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/files.h"

namespace gipfel {

// Writes scalars in TensorBoard's event format, to a new file in `folder`. The file starts with a
// restart mark, at which TensorBoard drops what earlier files hold from that step on.
class TensorBoardLog {
 public:
  explicit TensorBoardLog(const Path& folder);

  void add(int64_t step, const std::vector<std::pair<std::string, float>>& scalars);

  // Returns the first step after all those that the run has added.
  int64_t next_step() const { return next_step_; }
  // Call this before any add(), with next_step() as it was when the run was saved.
  void resume_at(int64_t step) { next_step_ = step; }

 private:
  Path path_;
  int64_t next_step_ = 0;
  bool is_started_ = false;
};

// Returns one record of an event file: the length and the data, each followed by its masked CRC.
std::string tensorboard_record(std::string_view data);

}  // namespace gipfel
