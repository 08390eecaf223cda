#pragma once

#include "base/json.h"

namespace gipfel {

// A run's metrics.jsonl.
struct Metrics {
  std::vector<Json> lines;
  int damaged = 0;  // lines that are left out

  static Metrics read(const Path& run_folder);
};

}  // namespace gipfel
