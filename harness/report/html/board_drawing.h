#pragma once

#include <string>
#include <string_view>

#include "core/potentials/stack_position.h"

// These are the pieces of SVG from which boards are drawn. The board's centre is at the origin.
namespace gipfel::html {

struct Place {
  double x;
  double y;
};

// Columns stand upright, with White's side at the bottom.
Place place_of(Coordinates at);

std::string circle_svg(std::string_view style, Place at, double radius);
std::string piece_svg(Piece piece, Place at);
// Draws the lines, and the pieces on them.
std::string position_svg(const StackPosition& position);
std::string arrow_svg(Place from, Place to, double width);
// Writes each dot's coordinates beside it.
std::string dot_labels_svg();
// Wraps such SVG in an image that fits the board, with its coordinates.
std::string board_image(std::string_view label, std::string_view svg);

}  // namespace gipfel::html
