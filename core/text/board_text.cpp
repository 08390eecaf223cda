#include "core/text/board_text.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace gipfel {
namespace {

constexpr int kColumnCount = 7;

Bitboard column_spots(int column) { return kLines[column].spots; }

// Returns the text of each spot: a letter, or a stack with its parentheses.
std::vector<std::string_view> split_column(std::string_view text) {
  std::vector<std::string_view> cells;
  while (!text.empty()) {
    const size_t last = text.front() == '(' ? text.find(')') : 0;
    if (last == std::string_view::npos) throw Error("{} is never closed", in_quotes(text));
    cells.push_back(text.substr(0, last + 1));
    text.remove_prefix(last + 1);
  }
  return cells;
}

// Takes one piece off the front of `text`.
std::optional<Piece> read_piece(std::string_view& text) {
  std::optional<Piece> longest;
  size_t length = 0;
  for (const Colour colour : kColours) {
    if ((text.front() | 32) != kSingleLetters[colour]) continue;
    for (int type = 0; type < kPieceTypeCount; ++type) {
      const Piece piece{colour, static_cast<PieceType>(type)};
      if (const std::string name = piece_text(piece); text.starts_with(name)) {
        longest = piece;
        length = name.size();
      }
    }
  }
  text.remove_prefix(length);
  return longest;
}

void read_cell(std::string_view cell, Spot spot, StackPosition& position) {
  if (cell == ".") return;
  const auto refuse = [&](std::string_view why) {
    return Error("{} holds {}, {}", spot_text(spot), in_quotes(cell), why);
  };
  const bool is_stack = cell.size() > 1;
  std::string_view rest = is_stack ? cell.substr(1, cell.size() - 2) : cell;
  if (is_stack && rest.size() < 2)
    throw refuse("but a lone single or GIPF piece has no parentheses");
  for (std::optional<Piece> lower; !rest.empty();) {
    const auto piece = read_piece(rest);
    if (!piece)
      throw refuse(is_stack ? "not pieces such as w, B, wy or bD" : "not one of w b W B .");
    const bool only_covers =
        piece->type == used_type(Potential::kDvonn) || piece->type == used_type(Potential::kPunct);
    if (!lower && only_covers) throw refuse("but a used DVONN or PÜNCT lies on another piece");
    if (lower && !can_cover(*piece, *lower))
      throw refuse(
          fmt::format("but no move puts {} on {}", piece_text(*piece), piece_text(*lower)));
    if (lower && position.covered().size() == kMaxCovered)
      throw Error("more than {} pieces are covered", kMaxCovered);
    position.put(spot, *piece);
    lower = piece;
  }
}

}  // namespace

std::string coordinates_text(Coordinates at) {
  return {static_cast<char>('e' + at.x), static_cast<char>('5' + at.y - std::max(0, at.x))};
}

std::vector<std::string> spot_names() {
  std::vector<std::string> names;
  for_each_spot(kAllSpots, [&](Spot at) { names.push_back(spot_text(at)); });
  return names;
}

std::optional<Coordinates> parse_coordinates(std::string_view text) {
  if (text.size() != 2) return std::nullopt;
  const int x = text[0] - 'e';
  const Coordinates at{x, text[1] - '5' + std::max(0, x)};
  if (at.ring() > kDotRing) return std::nullopt;
  return at;
}

std::optional<Potential> potential_lettered(char letter) {
  for (const Potential kind : kPotentials) {
    if (kPotentialKeys[kind].front() == letter) return kind;
  }
  return std::nullopt;
}

std::string piece_text(Piece piece) {
  std::string text{(piece.type == PieceType::kGipf ? kGipfLetters : kSingleLetters)[piece.colour]};
  if (has_potential(piece.type))
    text +=
        (is_used(piece.type) ? kPotentialNames : kPotentialKeys)[potential_of(piece.type)].front();
  return text;
}

std::string stack_text(const StackPosition& position, Spot spot) {
  std::string text;
  for (const Piece piece : position.pieces_on(spot)) text.insert(0, piece_text(piece));
  return text.empty() ? "." : text;
}

StackPosition parse_board(std::string_view field) {
  StackPosition position;
  const auto columns = split(field, '/');
  if (columns.size() != kColumnCount) {
    throw Error("the board has {} columns, not {}", columns.size(), kColumnCount);
  }
  for (int column = 0; column < kColumnCount; ++column) {
    const auto cells = split_column(columns[column]);
    if (std::ssize(cells) != count(column_spots(column))) {
      throw Error("column {} has {} spots, not {}", static_cast<char>('b' + column), cells.size(),
                  count(column_spots(column)));
    }
    size_t next = 0;
    for_each_spot(column_spots(column),
                  [&](Spot spot) { read_cell(cells[next++], spot, position); });
  }
  return position;
}

std::string board_text(const StackPosition& position) {
  std::string board;
  for (int column = 0; column < kColumnCount; ++column) {
    if (column > 0) board += '/';
    for_each_spot(column_spots(column), [&](Spot spot) {
      const std::string stack = stack_text(position, spot);
      board += stack.size() == 1 ? stack : '(' + stack + ')';
    });
  }
  return board;
}

}  // namespace gipfel
