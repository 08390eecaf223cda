#pragma once

#include <string>

#include "experiments/html/page.h"

namespace gipfel::html {

// Empty if the chart has nothing to draw.
std::string render_interval_chart(const IntervalChart& chart);

}  // namespace gipfel::html
