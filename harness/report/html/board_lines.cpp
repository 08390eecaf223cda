#include <fmt/format.h>

#include "core/text/turn_text.h"
#include "harness/report/html/board_drawing.h"
#include "harness/report/html/figures.h"
#include "harness/report/html/markup.h"

namespace gipfel::html {
namespace {

// A push shows its piece on the dot, so that the kind that enters can be seen.
std::string step_svg(const StackPosition& position, Step step) {
  constexpr double kWidth = 6;
  if (step.is_use()) {
    const Place from = place_of(coordinates_of(step.from()));
    const Place to = place_of(coordinates_of(step.to()));
    // The arrow starts at the piece's edge, and leaves its letter in view.
    const double share = 9 / std::hypot(to.x - from.x, to.y - from.y);
    return arrow_svg({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)}, to, kWidth);
  }
  if (!step.is_push()) return "";
  const Place dot = place_of(dot_of(step.push()));
  return arrow_svg(dot, place_of(coordinates_of(entry_of(step.push()))), kWidth) +
         piece_svg({position.mover, step.type()}, dot);
}

// Each piece is ringed. A captured one is crossed out too, but its middle stays in view.
std::string take_svg(const StackPosition& position, Take taken) {
  std::string svg;
  for_each_taken(position, taken, [&](Spot spot, Piece piece) {
    const Place at = place_of(coordinates_of(spot));
    const bool is_own = piece.colour == position.mover;
    svg += circle_svg(is_own ? "class='taken'" : "class='captured'", at, 13.5);
    if (is_own) return;
    svg += fmt::format(
        "<path class='captured' d='M{:.1f} {:.1f}l7 7m12 12l7 7m0-26l-7 7m-12 12l-7 7'/>",
        at.x - 13, at.y - 13);
  });
  return svg;
}

// Each part of a turn gets a board of its own, since it starts from what the last part left.
std::string turn_figures(StackPosition position, const StackTurn& turn, size_t number) {
  std::string markup;
  const auto add = [&](const std::string& text, const std::string& marks) {
    const std::string caption = fmt::format("{}. {} {}", number, colour_name(position.mover), text);
    markup += element("figure", "",
                      board_image(caption, position_svg(position) + marks) +
                          text_element("figcaption", "", caption));
  };
  const auto add_take = [&](Take taken) {
    if (!taken.empty()) add(take_text(position, taken), take_svg(position, taken));
    take(position, taken);
  };
  add_take(turn.before);
  for (const Step step : turn.steps()) {
    add(step_text(position, step, Dots::kWhereNeeded), step_svg(position, step));
    make_step(position, step);
  }
  add_take(turn.after);
  return markup;
}

}  // namespace

std::string render_board_lines(const BoardLines& lines) {
  std::string markup = text_element("p", "", lines.text);
  for (const BoardLine& line : lines.lines) {
    std::string figures;
    StackPosition position = lines.position;
    for (size_t number = lines.turn_number; const StackTurn& turn : line.turns) {
      figures += turn_figures(position, turn, number++);
      position = play(position, turn);
    }
    markup += text_element("h3", "", line.title) +
              element("div", "steps " + colour_class(line.colour), figures);
  }
  return card(lines.title, markup + render_link(lines.link));
}

}  // namespace gipfel::html
