#pragma once

#include <ostream>

#include "frontends/analysis/analysis.h"

namespace gipfel {

struct AnalyzeOptions {
  std::vector<std::string> sources;  // as find_games takes them
  std::string model = "default";
  std::optional<Rules> rules;
  size_t game = 0;  // which of their games, from 1
  bool as_json = false;
  std::string page;  // Naming it asks for all of a file's games.
  int threads = 0;   // By default one game gets one, and several get all cores.
  AnalysisSettings analysis;
};

// Of several games, those that cannot be read are named on `errors`, and then it returns false.
bool analyze_command(const AnalyzeOptions& options, std::ostream& output, std::ostream& errors);

}  // namespace gipfel
