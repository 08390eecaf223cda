#pragma once

#include "harness/launch.h"

namespace gipfel {

// Returns the kinds that this build can run.
std::vector<Kind> runnable_kinds();

// Makes the Launch of the kind that the document names.
Launch make_launch(const Value& document, Path folder = {}, Cluster* cluster = nullptr);

// Returns one page for one stored run, or for several laid over each other.
std::string report_html(const std::vector<Path>& run_folders, const std::string& axis = "");

}  // namespace gipfel
