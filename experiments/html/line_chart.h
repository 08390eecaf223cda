#pragma once

#include <string>

#include "experiments/html/page.h"

namespace gipfel::html {

// Empty if the chart has nothing to draw.
std::string render_line_chart(const LineChart& chart);

}  // namespace gipfel::html
