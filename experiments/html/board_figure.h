#pragma once

#include <string>

#include "experiments/html/page.h"

namespace gipfel::html {

std::string render_board_figure(const BoardFigure& figure);

}  // namespace gipfel::html
