#pragma once

#include <ostream>

#include "frontends/analysis/game_link.h"
#include "models/default_model.h"
#include "search/analysis/game_analysis.h"

namespace gipfel {

struct AnalysisSettings {
  SearchLimits limits = kAnalysisLimits;
  size_t turns_listed = kTurnsListed;
};

struct AnalyzeOptions {
  std::vector<std::string> sources;  // as find_games takes them
  std::string model = kDefaultModel;
  std::optional<Rules> rules;
  size_t game = 0;  // which of the sources' games, counted from 1
  bool as_json = false;
  std::string page;               // Naming a page asks for all of a file's games.
  std::string site = kLocalSite;  // The page links each game to the web page there.
  int threads = 0;                // By default one game gets one, and several get all cores.
  AnalysisSettings analysis;
};

// If some of several games cannot be read, this names them on `errors` and returns false.
bool analyze_command(const AnalyzeOptions& options, std::ostream& output, std::ostream& errors);

}  // namespace gipfel
