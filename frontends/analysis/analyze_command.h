#pragma once

#include <ostream>

#include "frontends/analysis/analysis.h"

namespace gipfel {

inline constexpr uint64_t kMaxRecordFileBytes = 64 << 20;

struct AnalyzeOptions {
  std::string source;  // a file, `-` for the standard input, or a position's text
  std::string model = "default";
  std::optional<Rules> rules;
  size_t game = 1;  // which of a file's games
  bool as_json = false;
  AnalysisSettings analysis;
};

void analyze_command(const AnalyzeOptions& options, std::ostream& output);

}  // namespace gipfel
