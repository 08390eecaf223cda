#pragma once

#include "base/json_fields.h"

namespace gipfel {

// Which of Gipfel's searches has played a run's games.
struct Provenance {
  uint64_t search = 0;                     // its signature, or 0 if no player searches
  std::vector<std::string> warnings = {};  // of every change since the run began

  static Provenance current(bool searches);

  // Takes the search of `now`, and adds a warning if it differs. `when` is a phrase such as `after
  // game 8`.
  void update(const Provenance& now, const std::string& when);
};

GIPFEL_JSON(Provenance, search, warnings)

}  // namespace gipfel
