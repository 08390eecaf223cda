#include <fmt/format.h>

#include "core/text/position_text.h"
#include "harness/report/html/board_drawing.h"
#include "harness/report/html/figures.h"
#include "harness/report/html/markup.h"

namespace gipfel::html {
namespace {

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

std::string arrow(const BoardArrow& turn, char letter, int colour) {
  const Place start = place_of(turn.dot);
  const Place to = place_of(turn.spot);
  // An arrow starts a little way on, so that its letter leaves a dot's name or a piece in view.
  const bool is_use = turn.dot.ring() < kDotRing;
  const double share = (is_use ? 0.5 : 0.25) / (turn.spot - turn.dot).ring();
  const Place from{std::lerp(start.x, to.x, share), std::lerp(start.y, to.y, share)};
  return fmt::format("<g class='{}'>{}{}<text class='letter' x='{:.1f}' y='{:.1f}'>{}</text></g>",
                     colour_class(colour), arrow_svg(from, to, 1.5 + 7 * std::sqrt(turn.weight)),
                     circle_svg("class='dot'", from, 7), from.x, from.y, letter);
}

}  // namespace

std::string board_svg(const StackPosition& position) {
  std::string labels;
  const auto add = [&](Place at, const std::string& text) {
    labels += fmt::format("<text x='{:.1f}' y='{:.1f}' dy='4'>{}</text>", at.x, at.y, text);
  };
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
      312 + extra, 390 + extra * 5 / 4, position_text(position), position_svg(position),
      dot_labels_svg() + labels);
}

std::string render_board_figure(const BoardFigure& figure) {
  std::string svg = position_svg(figure.position);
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
  return card(figure.title, board_image(figure.title, svg) + element("ul", "key", key), note);
}

}  // namespace gipfel::html
