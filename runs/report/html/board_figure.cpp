#include <fmt/format.h>

#include <numbers>

#include "runs/report/html/figures.h"
#include "runs/report/html/markup.h"

namespace gipfel::html {
namespace {

constexpr double kSpacing = 30;

struct Place {
  double x;
  double y;
};

// Columns stand upright, with White's side at the bottom.
Place place_of(Coordinates at) {
  return {kSpacing * at.x * std::numbers::sqrt3 / 2, kSpacing * (at.x / 2.0 - at.y)};
}

std::string circle(std::string_view css_class, Place at, double radius) {
  return fmt::format("<circle class='{}' cx='{:.1f}' cy='{:.1f}' r='{}'></circle>", css_class, at.x,
                     at.y, radius);
}

std::string board(const Position& position) {
  std::string svg;
  for (int line = 0; line < kLineCount; ++line) {
    const Place from = place_of(dot_of(static_cast<Push>(2 * line)));
    const Place to = place_of(dot_of(static_cast<Push>(2 * line + 1)));
    svg += fmt::format("<path class='lane' d='M{:.1f} {:.1f}L{:.1f} {:.1f}'/>", from.x, from.y,
                       to.x, to.y);
  }
  for (const Colour side : kColours) {
    for_each_spot(position.pieces[side], [&](Spot spot) {
      const auto* const css_class = side == Colour::kWhite ? "white-piece" : "black-piece";
      svg += circle(css_class, place_of(coordinates_of(spot)), 11);
      if ((position.gipfs & bit(spot)) != 0)
        svg += circle(css_class, place_of(coordinates_of(spot)), 6);
    });
  }
  return svg;
}

std::string arrow(const BoardArrow& turn, char letter, int colour) {
  const Place from = place_of(turn.dot);
  const Place to = place_of(turn.spot);
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  const double width = 1.5 + 7 * std::sqrt(turn.weight);
  return fmt::format(
      "<g class='{}'><path class='arrow' transform='translate({:.1f} {:.1f}) rotate({:.0f})' "
      "d='M0 {:.1f}H{:.1f}v-4L{:.1f} 0L{:.1f} {:.1f}v-4H0z'/>{}"
      "<text class='letter' x='{:.1f}' y='{:.1f}'>{}</text></g>",
      colour_class(colour), from.x, from.y,
      std::atan2(to.y - from.y, to.x - from.x) * 180 / std::numbers::pi, -width / 2, length - 11,
      length, length - 11, width / 2 + 4, circle("dot", from, 10), from.x, from.y, letter);
}

}  // namespace

std::string render_board_figure(const BoardFigure& figure) {
  std::string svg = board(figure.position);
  std::string key;
  for (int i = 0; const BoardArrow& turn : figure.arrows) {
    const auto letter = static_cast<char>('A' + i);
    svg += arrow(turn, letter, i);
    key += fmt::format("<li><b class='{}'>{}</b> {}</li>", colour_class(i++), letter,
                       escaped(turn.label));
  }
  return card(
      figure.title,
      fmt::format(
          "<svg class='board' viewBox='-120 -134 240 268' role='img' aria-label='{}'>{}</svg>{}",
          escaped(figure.title), svg, element("ul", "key", key)),
      figure.note);
}

}  // namespace gipfel::html
