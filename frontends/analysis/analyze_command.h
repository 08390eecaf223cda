#pragma once

#include <ostream>

#include "frontends/analysis/analysis.h"
#include "models/default_model.h"

namespace gipfel {

struct AnalyzeOptions {
  std::vector<std::string> sources;  // as find_games takes them
  std::string model = kDefaultModel;
  std::optional<Rules> rules;
  size_t game = 0;  // which of the sources' games, counted from 1
  bool as_json = false;
  std::string page;  // Naming a page asks for all of a file's games.
  int threads = 0;   // By default one game gets one, and several get all cores.
  AnalysisSettings analysis;
};

// If some of several games cannot be read, this names them on `errors` and returns false.
bool analyze_command(const AnalyzeOptions& options, std::ostream& output, std::ostream& errors);

}  // namespace gipfel
