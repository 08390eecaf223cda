#pragma once

#include "base/files.h"
#include "experiments/html/page.h"
#include "experiments/run/json.h"

namespace gipfel {

// A run folder, read for a report.
struct RunData {
  std::string name;
  std::string config;
  Json summary;
  std::vector<Json> metrics;
  int damaged_lines = 0;  // of the metrics
};

// Plots of training runs' Elo, against games and against processor time.
std::vector<LineChart> rating_charts(const std::vector<RunData>& runs);
// Plots of what the runs' metrics hold.
std::vector<LineChart> metric_charts(const std::vector<RunData>& runs);
// Adds the intervals and tables of what the runs' results hold.
void add_results(const std::vector<RunData>& runs, Page& page);
void add_balance_results(const std::vector<RunData>& runs, Page& page);

}  // namespace gipfel
