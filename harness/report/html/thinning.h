#pragma once

#include <cstddef>
#include <vector>

#include "harness/report/html/page.h"

namespace gipfel::html {

inline constexpr size_t kMaxDrawnPoints = 400;

// Returns the drawable points in order of x. If there are too many, it keeps both ends, and the
// lowest and highest of each stretch between them, so every point is real and no spike is lost.
std::vector<Point> points_to_draw(std::vector<Point> points);

}  // namespace gipfel::html
