#pragma once

#include <string>
#include <vector>

#include "base/files.h"

namespace gipfel {

// One page for one run, or for several laid over each other, from what their folders hold.
std::string report_html(const std::vector<Path>& run_folders);

}  // namespace gipfel
