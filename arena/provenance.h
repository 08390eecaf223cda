#pragma once

#include "base/json_fields.h"

namespace gipfel {

// The parts of Gipfel itself that a run's games depend on. A part that the run does not use is 0.
struct Provenance {
  uint64_t search = 0;                     // its signature
  uint32_t shipped_model = 0;              // its checksum
  std::vector<std::string> warnings = {};  // of every change since the run began

  static Provenance current(bool searches, bool uses_shipped_model);

  // Takes the values of `now`, and adds a warning for each part that differs. `when` is a phrase
  // such as `after game 8`.
  void update(const Provenance& now, const std::string& when);
};

GIPFEL_JSON(Provenance, search, shipped_model, warnings)

}  // namespace gipfel
