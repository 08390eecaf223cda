#include <fmt/format.h>

#include <numbers>

#include "core/text/position_text.h"
#include "harness/report/html/figures.h"
#include "harness/report/html/markup.h"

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

std::string circle(std::string_view style, Place at, double radius) {
  return fmt::format("<circle {} cx='{:.1f}' cy='{:.1f}' r='{}'></circle>", style, at.x, at.y,
                     radius);
}

constexpr ByColour<const char*> kPieceStyles{
    {"fill='#f7f3ea' stroke='#555'", "fill='#24262b' stroke='#aaa'"}};

// A potential shows its kind's letter, and a used one is smaller.
std::string piece_svg(Piece piece, Place at) {
  std::string svg = circle(kPieceStyles[piece.colour], at, is_used(piece.type) ? 7.5 : 11);
  if (piece.type == PieceType::kGipf) svg += circle(kPieceStyles[piece.colour], at, 6);
  if (has_potential(piece.type)) {
    svg += fmt::format(
        "<text x='{:.1f}' y='{:.1f}' dy='4' text-anchor='middle' "
        "style='fill:{};font:700 11px sans-serif'>{}</text>",
        at.x, at.y, piece.colour == Colour::kWhite ? "#24262b" : "#f7f3ea",
        kPotentialNames[potential_of(piece.type)].front());
  }
  return svg;
}

// The covered pieces show below the top one.
std::string stack_svg(const StackPosition& position, Spot spot) {
  const Place at = place_of(coordinates_of(spot));
  const std::vector<Piece> pieces = position.pieces_on(spot);
  std::string svg;
  for (size_t depth = std::min<size_t>(pieces.size() - 1, 2); depth > 0; --depth) {
    svg += circle(kPieceStyles[pieces[depth].colour],
                  {at.x, at.y + 3.5 * static_cast<double>(depth)}, 11);
  }
  return svg + piece_svg(pieces.front(), at);
}

// Returns what the drawing cannot show, in the notation of positions.
std::vector<std::string> potentials_notes(const StackPosition& position) {
  std::vector<std::string> notes;
  if (position.hands != ByColour<Hand>{}) {
    notes.push_back(fmt::format("Hands: white {}, black {}.",
                                hand_text(position.hands[Colour::kWhite]),
                                hand_text(position.hands[Colour::kBlack])));
  }
  for_each_spot(position.stacks(), [&](Spot spot) {
    notes.push_back(
        fmt::format("On {}, from the bottom up: {}.", spot_text(spot), stack_text(position, spot)));
  });
  return notes;
}

std::string board(const StackPosition& position) {
  std::string svg;
  for (int line = 0; line < kLineCount; ++line) {
    const Place from = place_of(dot_of(static_cast<Push>(2 * line)));
    const Place to = place_of(dot_of(static_cast<Push>(2 * line + 1)));
    svg += fmt::format("<path stroke='#888' stroke-width='.6' d='M{:.1f} {:.1f}L{:.1f} {:.1f}'/>",
                       from.x, from.y, to.x, to.y);
  }
  for (const Colour side : kColours) {
    for_each_spot(position.pieces[side], [&](Spot spot) { svg += stack_svg(position, spot); });
  }
  return svg;
}

std::string arrow(const BoardArrow& turn, char letter, int colour) {
  Place from = place_of(turn.dot);
  const Place to = place_of(turn.spot);
  // An arrow from a spot starts half a step on, so that its letter leaves the piece in view.
  const bool is_use = turn.dot.ring() < kDotRing;
  if (is_use) {
    const double share = 0.5 / (turn.spot - turn.dot).ring();
    from = {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
  }
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  const double width = 1.5 + 7 * std::sqrt(turn.weight);
  return fmt::format(
      "<g class='{}'><path class='arrow' transform='translate({:.1f} {:.1f}) rotate({:.0f})' "
      "d='M0 {:.1f}H{:.1f}v-4L{:.1f} 0L{:.1f} {:.1f}v-4H0z'/>{}"
      "<text class='letter' x='{:.1f}' y='{:.1f}'>{}</text></g>",
      colour_class(colour), from.x, from.y,
      std::atan2(to.y - from.y, to.x - from.x) * 180 / std::numbers::pi, -width / 2, length - 11,
      length, length - 11, width / 2 + 4, circle("class='dot'", from, is_use ? 7 : 10), from.x,
      from.y, letter);
}

}  // namespace

std::string board_svg(const StackPosition& position) {
  std::string labels;
  const auto add = [&](Place at, const std::string& text) {
    labels += fmt::format("<text x='{:.1f}' y='{:.1f}' dy='4'>{}</text>", at.x, at.y, text);
  };
  for (int x = -kDotRing; x <= kDotRing; ++x) {
    for (int y = -kDotRing; y <= kDotRing; ++y) {
      if (Coordinates{x, y}.ring() != kDotRing) continue;
      const Place dot = place_of({x, y});
      add({1.1 * dot.x, 1.1 * dot.y}, coordinates_text({x, y}));
    }
  }
  add({0, 156},
      fmt::format("Reserves: white {}, black {}. Turn: {}.", position.reserve[Colour::kWhite],
                  position.reserve[Colour::kBlack], colour_name(position.mover)));
  int extra = 0;
  for (const std::string& note : potentials_notes(position)) {
    extra += 16;
    add({0, 156.0 + extra}, note);
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-130 -144 260 {}' width='325' "
      "height='{}' role='img'><title>{}</title>{}<g fill='#888' font-size='11' "
      "font-family='sans-serif' text-anchor='middle'>{}</g></svg>",
      312 + extra, 390 + extra * 5 / 4, position_text(position), board(position), labels);
}

std::string render_board_figure(const BoardFigure& figure) {
  std::string svg = board(figure.position);
  std::string key;
  for (int i = 0; const BoardArrow& turn : figure.arrows) {
    const auto letter = static_cast<char>('A' + i);
    svg += arrow(turn, letter, i);
    key += fmt::format("<li><b class='{}'>{}</b> {}</li>", colour_class(i++), letter,
                       escaped(turn.label));
  }
  std::string note = figure.note;
  for (const std::string& more : potentials_notes(figure.position))
    note.append(note.empty() ? "" : " ").append(more);
  return card(
      figure.title,
      fmt::format(
          "<svg class='board' viewBox='-120 -134 240 268' role='img' aria-label='{}'>{}</svg>{}",
          escaped(figure.title), svg, element("ul", "key", key)),
      note);
}

}  // namespace gipfel::html
