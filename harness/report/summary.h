#pragma once

#include <map>

#include "base/json_fields.h"

namespace gipfel {

// The contents of summary.json.
struct Summary {
  std::string format = "gipfel-summary";
  int version = 0;
  std::string program;
  std::string kind;
  std::string status;
  std::string answer;
  std::vector<std::string> warnings;
  Json result;
  Json timing;
  std::map<std::string, std::string> paths;
  std::map<std::string, std::string> descriptions;

  double seconds() const { return timing.value("seconds", 0.0); }
};
GIPFEL_JSON(Summary, format, version, program, kind, status, answer, warnings, result, timing,
            paths, descriptions)

inline constexpr auto kSummaryFile = "summary.json";

}  // namespace gipfel
