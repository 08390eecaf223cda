#include "harness/report/html/thinning.h"

#include <algorithm>

#include "harness/report/html/axis.h"

namespace gipfel::html {

std::vector<Point> points_to_draw(std::vector<Point> points) {
  std::erase_if(points,
                [](const Point& point) { return !is_drawable(point.x) || !is_drawable(point.y); });
  std::ranges::stable_sort(points, {}, &Point::x);
  if (points.size() <= kMaxDrawnPoints) return points;

  constexpr ptrdiff_t kStretches = kMaxDrawnPoints / 2 - 1;
  const auto stretch_start = [&points](ptrdiff_t stretch) {
    return points.begin() + 1 + (std::ssize(points) - 2) * stretch / kStretches;
  };
  std::vector<Point> kept{points.front()};
  for (ptrdiff_t stretch = 0; stretch < kStretches; ++stretch) {
    const auto [lowest, highest] = std::ranges::minmax_element(
        stretch_start(stretch), stretch_start(stretch + 1), {}, &Point::y);
    kept.push_back(*std::min(lowest, highest));
    kept.push_back(*std::max(lowest, highest));
  }
  kept.push_back(points.back());
  return kept;
}

}  // namespace gipfel::html
