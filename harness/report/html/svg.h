#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "harness/report/html/axis.h"
#include "harness/report/html/markup.h"

// The marks that both kinds of chart use. Places are percentages of the plot.
namespace gipfel::html {

inline std::string svg_line(std::string_view css_class, double x1, double y1, double x2,
                            double y2) {
  return fmt::format("<line class='{}' x1='{:.2f}%' y1='{:.2f}%' x2='{:.2f}%' y2='{:.2f}%'/>",
                     css_class, x1, y1, x2, y2);
}

inline std::string svg_circle(std::string_view css_class, double x, double y, double radius,
                              std::string_view tooltip) {
  return fmt::format("<circle class='{}' cx='{:.2f}%' cy='{:.2f}%' r='{}'>{}</circle>", css_class,
                     x, y, radius, text_element("title", "", tooltip));
}

inline std::string vertical_grid(const Axis& x) {
  std::string svg;
  for (const Tick& tick : x.ticks()) {
    svg += svg_line("grid", x.percent(tick.value), 0, x.percent(tick.value), 100);
  }
  return svg;
}

// The labels hang below the height `y`.
inline std::string x_tick_labels(const Axis& x, double y) {
  std::string svg;
  for (const Tick& tick : x.ticks()) {
    svg += fmt::format("<text class='x-tick' x='{:.2f}%' y='{}%' dy='16'>{}</text>",
                       x.percent(tick.value), y, tick.label);
  }
  return svg;
}

}  // namespace gipfel::html
