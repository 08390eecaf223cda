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

// These colours are from the 256-colour palette. The board has a background of its own, so that
// white and black pieces look right on dark and light terminals.
constexpr int kWood = 137;
constexpr int kRim = 94;
constexpr int kRimInk = 223;
constexpr int kMovedGround = 71;
constexpr int kTakenInk = 124;
constexpr ByColour<int> kPieceInk{{231, 16}};

std::string painted(std::string_view text, int ink, int ground) {
  return fmt::format("\x1b[38;5;{};48;5;{}m{}\x1b[0m", ink, ground, text);
}

// Returns three characters, with the piece's own sign in the middle.
std::string piece_face(Piece piece, std::string_view sign) {
  if (piece.type == PieceType::kGipf) return fmt::format("({})", sign);
  return fmt::format(" {}{:1}", sign, piece_text(piece).substr(1));
}

std::string plain_piece(Piece piece) { return piece_face(piece, piece_text(piece).substr(0, 1)); }

std::string painted_piece(Piece piece, int ground) {
  return painted(piece_face(piece, is_used(piece.type) ? "○" : "●"), kPieceInk[piece.colour],
                 ground);
}

std::string name_cell(Coordinates at) { return fmt::format("  {} ", coordinates_text(at)); }

std::string plain_cell(const StackPosition& position, BoardMarks marks, Coordinates at) {
  if (at.ring() == kDotRing) return name_cell(at);
  const Bitboard spot = bit(spot_at(at));
  std::string cell = (marks.taken & spot) != 0 ? "  x  " : "  .  ";
  if ((position.occupied() & spot) != 0) cell.replace(1, 3, plain_piece(position.top(spot_at(at))));
  if ((position.stacks() & spot) != 0) cell[cell[1] == ' ' ? 1 : 0] = '^';
  if ((marks.moved & spot) != 0) cell[cell[3] == ' ' ? 3 : 4] = '<';
  return cell;
}

std::string painted_cell(const StackPosition& position, BoardMarks marks, Coordinates at) {
  if (at.ring() == kDotRing) return painted(name_cell(at), kRimInk, kRim);
  const Bitboard spot = bit(spot_at(at));
  if ((position.occupied() & spot) != 0) {
    const Piece top = position.top(spot_at(at));
    const std::string edge = painted(" ", kWood, kWood);
    return fmt::format(
        "{}{}{}",
        (position.stacks() & spot) != 0 ? painted("^", kPieceInk[top.colour], kWood) : edge,
        painted_piece(top, (marks.moved & spot) != 0 ? kMovedGround : kWood), edge);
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

std::vector<std::string> side_panel(const StackPosition& position, const Rules& rules, Colour side,
                                    bool colour) {
  const int lost = std::max(0, rules.start().material(side) - position.material(side));
  const std::string piece = colour ? painted_piece({side, PieceType::kSingle}, kWood)
                                   : std::string(side == Colour::kWhite ? "w" : "b");
  std::vector<std::string> lines{
      fmt::format("{} {}", colour_name(side), piece),
      fmt::format("  reserve {}, lost {}", int{position.reserve[side]}, lost)};
  if (position.has_gipf_rules()) {
    constexpr std::array kEntry{"", ", may add more", ", must add one"};
    lines.push_back(fmt::format("  GIPF pieces {}{}", count(position.pieces[side] & position.gipfs),
                                kEntry[static_cast<size_t>(position.entry[side])]));
  }
  if (position.hands[side] != Hand{}) lines.push_back("  hand " + hand_text(position.hands[side]));
  return lines;
}

std::vector<std::string> legend(const StackPosition& position, BoardMarks marks, bool colour) {
  std::vector<std::string> lines;
  const auto add = [&](std::string_view plain, const std::string& in_colour, const char* meaning) {
    lines.push_back(fmt::format("{} {}", colour ? in_colour : plain, meaning));
  };
  const auto add_piece = [&](Bitboard spots, PieceType type, const char* meaning) {
    const Piece piece{Colour::kWhite, type};
    if (spots != 0) add(plain_piece(piece), painted_piece(piece, kWood), meaning);
  };
  add_piece(position.gipfs, PieceType::kGipf, "GIPF piece");
  add_piece(position.loaded(), loaded_type(Potential::kYinsh), "loaded, here with YINSH");
  add_piece(position.used(), used_type(Potential::kYinsh), "used potential");
  if (position.stacks() != 0) add(" ^ ", painted(" ^ ", kPieceInk[Colour::kWhite], kWood), "stack");
  if (marks.moved != 0) add(" < ", painted("   ", kWood, kMovedGround), "just moved");
  if ((marks.taken & ~position.occupied()) != 0) {
    add(" x ", painted(" × ", kTakenInk, kWood), "just taken");
  }
  return lines;
}

void list_stacks(const StackPosition& position, std::vector<std::string>& lines) {
  if (position.stacks() != 0) lines.emplace_back("\nStacks, from the top down:");
  for_each_spot(position.stacks(), [&](Spot spot) {
    std::string& line = lines.emplace_back("  " + spot_text(spot) + ':');
    for (const Piece piece : position.pieces_on(spot)) line.append(" ").append(piece_text(piece));
  });
}

std::string text_of(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) {
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

}  // namespace

BoardMarks marks_of(StackPosition before, const StackTurn& turn) {
  take(before, turn.before);
  Bitboard moved = 0;
  for (const Step step : turn.steps()) {
    if (step.is_use()) moved |= bit(step.from()) | bit(step.to());
    if (step.is_push()) {
      const LineShift line_shift(step.push(), before.occupied());
      moved |= line_shift.chain() | bit(line_shift.landing());
    }
    make_step(before, step);
  }
  return {moved & ~turn.after.spots, turn.before.spots | turn.after.spots};
}

std::string board_picture(const StackPosition& position, const Rules& rules, BoardMarks marks,
                          bool colour) {
  const auto cell = colour ? painted_cell : plain_cell;
  auto lines = hexagon([&](Coordinates at) { return cell(position, marks, at); },
                       colour ? painted_gap : blank_gap);
  const auto put_beside = [&](size_t first_line, const std::vector<std::string>& notes) {
    for (const std::string& note : notes) lines[first_line++].append("    ").append(note);
  };
  put_beside(1, side_panel(position, rules, Colour::kBlack, colour));
  const auto key = legend(position, marks, colour);
  put_beside(key.size() > 4 ? 6 : 7, key);
  put_beside(13, side_panel(position, rules, Colour::kWhite, colour));
  list_stacks(position, lines);
  return text_of(lines);
}

std::string board_map() { return text_of(hexagon(name_cell, blank_gap)); }

}  // namespace gipfel
