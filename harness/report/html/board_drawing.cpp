#include "harness/report/html/board_drawing.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "core/text/board_text.h"
#include "harness/report/html/markup.h"

namespace gipfel::html {
namespace {

constexpr double kSpacing = 30;
constexpr ByColour<const char*> kPieceStyles{
    {"fill='#f7f3ea' stroke='#555'", "fill='#24262b' stroke='#aaa'"}};

// The covered pieces show below the top one.
std::string stack_svg(const StackPosition& position, Spot spot) {
  const Place at = place_of(coordinates_of(spot));
  const std::vector<Piece> pieces = position.pieces_on(spot);
  std::string svg;
  for (size_t depth = std::min<size_t>(pieces.size() - 1, 2); depth > 0; --depth) {
    svg += circle_svg(kPieceStyles[pieces[depth].colour],
                      {at.x, at.y + 3.5 * static_cast<double>(depth)}, 11);
  }
  return svg + piece_svg(pieces.front(), at);
}

}  // namespace

Place place_of(Coordinates at) {
  return {kSpacing * at.x * std::numbers::sqrt3 / 2, kSpacing * (at.x / 2.0 - at.y)};
}

std::string circle_svg(std::string_view style, Place at, double radius) {
  return fmt::format("<circle {} cx='{:.1f}' cy='{:.1f}' r='{}'></circle>", style, at.x, at.y,
                     radius);
}

// A potential shows its kind's letter, and a used one is smaller.
std::string piece_svg(Piece piece, Place at) {
  std::string svg = circle_svg(kPieceStyles[piece.colour], at, is_used(piece.type) ? 7.5 : 11);
  if (piece.type == PieceType::kGipf) svg += circle_svg(kPieceStyles[piece.colour], at, 6);
  if (has_potential(piece.type)) {
    svg += fmt::format(
        "<text x='{:.1f}' y='{:.1f}' dy='4' text-anchor='middle' "
        "style='fill:{};font:700 11px sans-serif'>{}</text>",
        at.x, at.y, piece.colour == Colour::kWhite ? "#24262b" : "#f7f3ea",
        kPotentialNames[potential_of(piece.type)].front());
  }
  return svg;
}

std::string position_svg(const StackPosition& position) {
  std::string svg = "<path stroke='#888' stroke-width='.6' d='";
  for (int line = 0; line < kLineCount; ++line) {
    const Place from = place_of(dot_of(static_cast<Push>(2 * line)));
    const Place to = place_of(dot_of(static_cast<Push>(2 * line + 1)));
    svg += fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", from.x, from.y, to.x, to.y);
  }
  svg += "'/>";
  for_each_spot(position.occupied(), [&](Spot spot) { svg += stack_svg(position, spot); });
  return svg;
}

std::string arrow_svg(Place from, Place to, double width) {
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  return fmt::format(
      "<path class='arrow' transform='translate({:.1f} {:.1f}) rotate({:.0f})' "
      "d='M0 {:.1f}H{:.1f}v-4L{:.1f} 0L{:.1f} {:.1f}v-4H0z'/>",
      from.x, from.y, std::atan2(to.y - from.y, to.x - from.x) * 180 / std::numbers::pi, -width / 2,
      length - 11, length, length - 11, width / 2 + 4);
}

std::string dot_labels_svg() {
  std::string labels;
  for (int x = -kDotRing; x <= kDotRing; ++x) {
    for (int y = -kDotRing; y <= kDotRing; ++y) {
      if (Coordinates{x, y}.ring() != kDotRing) continue;
      const Place dot = place_of({x, y});
      labels += fmt::format("<text x='{:.1f}' y='{:.1f}' dy='4'>{}</text>", 1.14 * dot.x,
                            1.14 * dot.y, coordinates_text({x, y}));
    }
  }
  return labels;
}

std::string board_image(std::string_view label, std::string_view svg) {
  return fmt::format(
      "<svg class='board' viewBox='-130 -145 260 290' role='img' aria-label='{}'><g "
      "class='dots'>{}</g>{}</svg>",
      escaped(label), dot_labels_svg(), svg);
}

}  // namespace gipfel::html
