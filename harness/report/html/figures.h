#pragma once

#include "harness/report/html/page.h"

namespace gipfel::html {

// A chart with nothing to draw gives no text.
std::string render_line_chart(const LineChart& chart);
std::string render_interval_chart(const IntervalChart& chart);
std::string render_board_figure(const BoardFigure& figure);
std::string render_board_lines(const BoardLines& lines);
std::string render_link(const Hyperlink& link);

// Returns an image that needs no style sheet, with the dots' names, the reserves and the hands.
std::string board_svg(const StackPosition& position);

}  // namespace gipfel::html
