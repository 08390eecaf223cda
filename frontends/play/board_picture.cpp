#include "frontends/play/board_picture.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "base/error.h"
#include "core/text/position_text.h"

namespace gipfel {
namespace {

// Columns run up the screen with a spot on every second line, and neighbouring columns are one
// line apart.
constexpr int kLineReach = 2 * kDotRing;
constexpr std::string_view kBlankCell = "     ";

// From the 256-colour palette. The board has a background of its own, so that white and black
// pieces look right on dark and light terminals.
constexpr int kWood = 137;
constexpr int kRim = 94;
constexpr int kRimInk = 223;
constexpr int kMovedGround = 71;
constexpr int kTakenInk = 124;
constexpr ByColour<int> kPieceInk{{231, 16}};

std::string painted(std::string_view text, int ink, int ground) {
  return fmt::format("\x1b[38;5;{};48;5;{}m{}\x1b[0m", ink, ground, text);
}

std::string painted_piece(Colour side, bool gipf, int ground) {
  return painted(gipf ? "(●)" : " ● ", kPieceInk[side], ground);
}

std::string name_cell(Coordinates at) { return fmt::format("  {} ", coordinates_text(at)); }

std::string plain_cell(const Position& position, BoardMarks marks, Coordinates at) {
  if (at.ring() == kDotRing) return name_cell(at);
  const Bitboard spot = bit(spot_at(at));
  std::string cell = {' ', ' ', piece_letter(position, spot_at(at)), ' ', ' '};
  if ((position.gipfs & spot) != 0) cell = {' ', '(', cell[2], ')', ' '};
  if ((marks.taken & spot & ~position.occupied()) != 0) cell[2] = 'x';
  if ((marks.moved & spot) != 0) cell[(position.gipfs & spot) != 0 ? 4 : 3] = '<';
  return cell;
}

std::string painted_cell(const Position& position, BoardMarks marks, Coordinates at) {
  if (at.ring() == kDotRing) return painted(name_cell(at), kRimInk, kRim);
  const Bitboard spot = bit(spot_at(at));
  for (const Colour side : kColours) {
    if ((position.pieces[side] & spot) == 0) continue;
    const std::string edge = painted(" ", kWood, kWood);
    const int ground = (marks.moved & spot) != 0 ? kMovedGround : kWood;
    return fmt::format("{}{}{}", edge, painted_piece(side, (position.gipfs & spot) != 0, ground),
                       edge);
  }
  if ((marks.taken & spot) != 0) return painted("  ×  ", kTakenInk, kWood);
  return painted(name_cell(at), kRim, kWood);
}

// `cell` draws a spot or a dot, and `gap` the space above one; both are five characters wide.
std::vector<std::string> hexagon(const std::function<std::string(Coordinates)>& cell,
                                 const std::function<std::string(Coordinates)>& gap) {
  std::vector<std::string> lines;
  for (int height = kLineReach; height >= -kLineReach; --height) {
    std::string& line = lines.emplace_back();
    for (int x = -kDotRing; x <= kDotRing; ++x) {
      const bool is_between = (height + x) % 2 != 0;
      const Coordinates at{x, (height + x - (is_between ? 1 : 0)) / 2};
      const Coordinates above = at + Coordinates{0, is_between ? 1 : 0};
      if (std::max(at.ring(), above.ring()) > kDotRing) {
        line += kBlankCell;
      } else {
        line += is_between ? gap(at) : cell(at);
      }
    }
  }
  return lines;
}

std::string blank_gap(Coordinates /*below*/) { return std::string(kBlankCell); }

std::string painted_gap(Coordinates below) {
  return painted(kBlankCell, kWood, std::abs(below.x) == kDotRing ? kRim : kWood);
}

std::vector<std::string> side_panel(const Position& position, const Rules& rules, Colour side,
                                    bool colour) {
  const int lost = std::max(0, rules.start().material(side) - position.material(side));
  const std::string piece =
      colour ? painted_piece(side, false, kWood) : std::string(side == Colour::kWhite ? "w" : "b");
  std::vector<std::string> lines{
      fmt::format("{} {}", colour_name(side), piece),
      fmt::format("  reserve {}, lost {}", int{position.reserve[side]}, lost)};
  if (position.has_gipf_rules()) {
    constexpr std::array kEntry{"", ", may add more", ", must add one"};
    lines.push_back(fmt::format("  GIPF pieces {}{}", count(position.pieces[side] & position.gipfs),
                                kEntry[static_cast<size_t>(position.entry[side])]));
  }
  return lines;
}

std::vector<std::string> legend(const Position& position, BoardMarks marks, bool colour) {
  std::vector<std::string> lines;
  const auto add = [&](std::string_view plain, const std::string& in_colour, const char* meaning) {
    lines.push_back(fmt::format("{} {}", colour ? in_colour : plain, meaning));
  };
  if (position.gipfs != 0) add("(W)", painted_piece(Colour::kWhite, true, kWood), "GIPF piece");
  if (marks.moved != 0) add(" < ", painted("   ", kWood, kMovedGround), "just moved");
  if ((marks.taken & ~position.occupied()) != 0) {
    add(" x ", painted(" × ", kTakenInk, kWood), "just taken");
  }
  return lines;
}

std::string text_of(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) {
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

}  // namespace

BoardMarks marks_of(const Position& before, Turn turn) {
  BoardMarks marks{0, turn.taken_before() | turn.taken_after()};
  if (turn.has_push()) {
    const Shove shove(turn.push(), before.occupied() & ~turn.taken_before());
    marks.moved = (shove.chain() | bit(shove.landing())) & ~turn.taken_after();
  }
  return marks;
}

std::string board_picture(const Position& position, const Rules& rules, BoardMarks marks,
                          bool colour) {
  const auto cell = colour ? painted_cell : plain_cell;
  auto lines = hexagon([&](Coordinates at) { return cell(position, marks, at); },
                       colour ? painted_gap : blank_gap);
  const auto put_beside = [&](size_t first_line, const std::vector<std::string>& notes) {
    for (const std::string& note : notes) lines[first_line++].append("    ").append(note);
  };
  put_beside(1, side_panel(position, rules, Colour::kBlack, colour));
  put_beside(7, legend(position, marks, colour));
  put_beside(13, side_panel(position, rules, Colour::kWhite, colour));
  return text_of(lines);
}

std::string board_map() { return text_of(hexagon(name_cell, blank_gap)); }

}  // namespace gipfel
