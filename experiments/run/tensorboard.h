#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/files.h"

namespace gipfel {

// Writes scalars in TensorBoard's event format, to a new file in `folder`.
class TensorBoardLog {
 public:
  explicit TensorBoardLog(const Path& folder);

  void add(int64_t step, const std::vector<std::pair<std::string, float>>& scalars);

 private:
  Path path_;
  bool is_started_ = false;
};

// One record of an event file: the length and the data, each followed by its masked CRC.
std::string tensorboard_record(std::string_view data);

}  // namespace gipfel
