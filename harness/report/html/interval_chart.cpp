#include <algorithm>

#include "harness/report/html/figures.h"
#include "harness/report/html/svg.h"

namespace gipfel::html {
namespace {

bool has_interval(const IntervalRow& row) {
  return is_drawable(row.low) && is_drawable(row.high) && row.low < row.high;
}

Axis axis_around(const std::vector<IntervalRow>& rows, double guide) {
  Extent extent;
  extent.include(guide);
  for (const IntervalRow& row : rows) {
    for (const double value : {row.value, row.low, row.high}) extent.include(value);
    for (const double mark : row.marks) extent.include(mark);
  }
  return Axis::horizontal(extent);
}

// Every figure of a chart has the same decimals: those of a 20th of the step between ticks.
std::string figure_text(double value, const Axis& axis) {
  const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(axis.step() / 20))));
  if (decimals > 6 || std::abs(value) >= 1e5) return compact_number(value);
  const bool rounds_to_zero = std::abs(value) <= 0.5 * std::pow(10.0, -decimals);
  return fmt::format("{:.{}f}", rounds_to_zero ? 0 : value, decimals);
}

std::string row_figure(const IntervalRow& row, const Axis& axis) {
  if (!has_interval(row)) return figure_text(row.value, axis);
  return fmt::format("{} <small>({} to {})</small>", figure_text(row.value, axis),
                     figure_text(row.low, axis), figure_text(row.high, axis));
}

std::string row_marks(const IntervalRow& row, const Axis& axis, double guide) {
  std::string svg = vertical_grid(axis);
  if (is_drawable(guide))
    svg += svg_line("guide", axis.percent(guide), 0, axis.percent(guide), 100);
  if (has_interval(row)) {
    svg += svg_line("bar", axis.percent(row.low), 50, axis.percent(row.high), 50);
  }
  for (const double mark : row.marks) {
    if (!is_drawable(mark)) continue;
    svg += svg_circle("mark", axis.percent(mark), 78, 2.5, figure_text(mark, axis));
  }
  return svg + svg_circle("dot", axis.percent(row.value), 50, 5, row.label);
}

}  // namespace

std::string render_interval_chart(const IntervalChart& chart) {
  std::vector<IntervalRow> rows = chart.rows;
  std::erase_if(rows, [](const IntervalRow& row) { return !is_drawable(row.value); });
  if (rows.empty()) return "";
  const Axis axis = axis_around(rows, chart.guide);

  // Names are HTML beside the SVG, so that long ones wrap.
  std::string cells;
  for (const IntervalRow& row : rows) {
    cells += fmt::format(
        "<div class='name'>{}</div>"
        "<div class='track'><svg class='{}' width='100%' height='100%'>{}</svg></div>"
        "<div class='figure'>{}</div>\n",
        escaped(row.label), colour_class(row.colour), row_marks(row, axis, chart.guide),
        row_figure(row, axis));
  }
  cells += fmt::format("<div class='scale'><svg width='100%' height='24'>{}</svg>{}</div>",
                       x_tick_labels(axis, 0), text_element("div", "x-label", chart.x_label));
  return card(chart.title, element("div", "intervals", cells), chart.note);
}

}  // namespace gipfel::html
