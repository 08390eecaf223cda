#include <algorithm>
#include <functional>

#include "harness/report/html/figures.h"
#include "harness/report/html/svg.h"
#include "harness/report/html/thinning.h"

namespace gipfel::html {
namespace {

constexpr double kPlotHeight = 240;
// Up to this many points get markers and error bars; more would run together.
constexpr size_t kFewPoints = 30;

struct Axes {
  Axis x;
  Axis y;
};

bool has_interval(const Point& point) { return is_drawable(point.low) && is_drawable(point.high); }

std::vector<Series> series_to_draw(const std::vector<Series>& all) {
  std::vector<Series> drawn;
  for (size_t place = 0; place < all.size(); ++place) {
    Series& series = drawn.emplace_back(all[place]);
    series.points = points_to_draw(std::move(series.points));
    if (series.colour < 0) series.colour = static_cast<int>(place);
  }
  std::erase_if(drawn, [](const Series& series) { return series.points.empty(); });
  return drawn;
}

// Returns the drawable guides, from the top down.
std::vector<Guide> guides_to_draw(std::vector<Guide> guides) {
  std::erase_if(guides, [](const Guide& guide) { return !is_drawable(guide.y); });
  std::ranges::stable_sort(guides, std::greater(), &Guide::y);
  return guides;
}

Axes axes_around(const std::vector<Series>& drawn, const std::vector<Guide>& guides) {
  Extent x;
  Extent y;
  for (const Series& series : drawn) {
    for (const Point& point : series.points) {
      x.include(point.x);
      for (const double value : {point.y, point.low, point.high}) y.include(value);
    }
  }
  for (const Guide& guide : guides) y.include(guide.y);
  return {Axis::horizontal(x), Axis::vertical(y)};
}

std::string grid_and_ticks(const Axes& axes) {
  std::string svg = vertical_grid(axes.x) + x_tick_labels(axes.x, 100);
  for (const Tick& tick : axes.y.ticks()) {
    const double y = axes.y.percent(tick.value);
    svg += svg_line("grid", 0, y, 100, y);
    svg += fmt::format("<text class='y-tick' x='-6' y='{:.2f}%'>{}</text>", y, tick.label);
  }
  return svg;
}

std::string vertex(const Axes& axes, double x, double y) {
  return fmt::format("{:.2f},{:.2f} ", axes.x.percent(x), axes.y.percent(y));
}

// A list of vertices cannot hold percentages, so it gets a stretched viewport of 100 by 100.
std::string stretched_shape(std::string_view tag, std::string_view css_class,
                            std::string_view vertices) {
  return fmt::format(
      "<svg viewBox='0 0 100 100' preserveAspectRatio='none'><{} class='{}' points='{}'/></svg>",
      tag, css_class, vertices);
}

std::string error_marks(const Series& series, const Axes& axes) {
  std::vector<Point> points = series.points;
  std::erase_if(points, [](const Point& point) { return !has_interval(point); });
  if (points.size() <= (series.is_band ? 1 : kFewPoints)) {
    std::string bars;
    for (const Point& point : points) {
      const double x = axes.x.percent(point.x);
      bars += svg_line("bar", x, axes.y.percent(point.low), x, axes.y.percent(point.high));
    }
    return bars;
  }
  std::string outline;
  for (const Point& point : points) outline += vertex(axes, point.x, point.high);
  std::ranges::reverse(points);
  for (const Point& point : points) outline += vertex(axes, point.x, point.low);
  return stretched_shape("polygon", "band", outline);
}

std::string markers(const Series& series, const Axes& axes) {
  if (series.points.size() > kFewPoints) return "";
  std::string svg;
  for (const Point& point : series.points) {
    std::string tooltip = series.name.empty() ? "" : series.name + ": ";
    tooltip += compact_number(point.y);
    if (has_interval(point)) {
      tooltip += fmt::format(" ({} to {})", compact_number(point.low), compact_number(point.high));
    }
    tooltip += fmt::format(" at {}", compact_number(point.x));
    svg += svg_circle("dot", axes.x.percent(point.x), axes.y.percent(point.y), 3.5, tooltip);
  }
  return svg;
}

std::string series_class(const Series& series) {
  return colour_class(series.colour) + (series.dashed ? " dashed" : "");
}

std::string series_marks(const Series& series, const Axes& axes) {
  std::string path;
  for (const Point& point : series.points) path += vertex(axes, point.x, point.y);
  return element("g", series_class(series),
                 text_element("title", "", series.name) + error_marks(series, axes) +
                     stretched_shape("polyline", "line", path) + markers(series, axes));
}

// SVG text does not wrap, so a label is cut to what fits on a phone, between UTF-8 characters.
std::string shortened(const std::string& label) {
  constexpr size_t kMaxBytes = 36;
  if (label.size() <= kMaxBytes) return label;
  size_t length = kMaxBytes - 2;
  while (length > 0 && (label[length] & 0xC0) == 0x80) --length;
  return label.substr(0, length) + "…";
}

// Each label sits above its line, or lower if the label before it is in the way.
std::string guide_marks(const std::vector<Guide>& guides, const Axis& axis) {
  constexpr double kLineHeight = 100 * 17 / kPlotHeight;
  std::string svg;
  double label_y = -kLineHeight;
  for (const Guide& guide : guides) {
    const double y = axis.percent(guide.y);
    svg += svg_line("guide", 0, y, 100, y);
    if (guide.label.empty()) continue;
    label_y = std::max(y, label_y + kLineHeight);
    svg += fmt::format("<text class='guide-label' x='4' y='{:.2f}%' dy='-4'>{}{}</text>", label_y,
                       escaped(shortened(guide.label)), text_element("title", "", guide.label));
  }
  return svg;
}

std::string legend(const std::vector<Series>& drawn) {
  std::string entries;
  for (const Series& series : drawn) {
    if (series.name.empty()) continue;
    entries +=
        fmt::format("<span><svg class='{}' width='26' height='8'>{}</svg>{}</span>",
                    series_class(series), svg_line("line", 0, 50, 100, 50), escaped(series.name));
  }
  return element("div", "legend", entries);
}

}  // namespace

std::string render_line_chart(const LineChart& chart) {
  const std::vector<Series> drawn = series_to_draw(chart.series);
  if (drawn.empty()) return "";
  const std::vector<Guide> guides = guides_to_draw(chart.guides);
  const Axes axes = axes_around(drawn, guides);

  std::string marks = grid_and_ticks(axes);
  for (const Series& series : drawn) marks += series_marks(series, axes);
  marks += guide_marks(guides, axes.y);
  const std::string plot = fmt::format(
      "<div class='plot' style='margin-left:{}px'>"
      "<svg role='img' aria-label='{}' width='100%' height='{}'>{}</svg></div>\n",
      axes.y.label_width() + 6, escaped(chart.title), kPlotHeight, marks);
  return card(chart.title,
              text_element("div", "y-label", chart.y_label) + plot +
                  text_element("div", "x-label", chart.x_label) + legend(drawn),
              chart.note);
}

}  // namespace gipfel::html
