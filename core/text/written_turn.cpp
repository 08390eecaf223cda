#include "core/text/written_turn.h"

#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "core/text/board_text.h"

namespace gipfel {
namespace {

// In lower case, `g` and `d` are also columns, so a letter is a mark only before another letter.
std::optional<PieceType> strip_mark(std::string_view& text) {
  if (text.size() < 2 || text[1] < 'a') return std::nullopt;
  const auto kind = potential_lettered(text[0]);
  if (!kind && text[0] != 'g') return std::nullopt;
  text.remove_prefix(1);
  return kind ? loaded_type(*kind) : PieceType::kGipf;
}

Spot read_spot(std::string_view text) {
  const auto at = parse_coordinates(trim(text));
  if (!at || at->ring() == kDotRing) throw Error("{} is not a spot", in_quotes(text));
  return spot_at(*at);
}

void read_take(std::string_view list, WrittenTake& take) {
  if (list.empty()) {
    take.is_bare = true;
    return;
  }
  for (std::string_view item : split(list, ',')) {
    item = trim(item);
    const auto mark = strip_mark(item);
    const bool is_other = item.ends_with('*');
    if (is_other) item.remove_suffix(1);
    take.pieces.push_back({read_spot(item), mark, is_other});
  }
}

WrittenPush read_push(std::string_view text) {
  WrittenPush push;
  push.type = strip_mark(text).value_or(PieceType::kSingle);
  if (const size_t dash = text.find('-'); dash != std::string_view::npos) {
    push.dot = parse_coordinates(trim(text.substr(0, dash)));
    if (!push.dot || push.dot->ring() != kDotRing) {
      throw Error("{} is not a dot", in_quotes(text.substr(0, dash)));
    }
    text.remove_prefix(dash + 1);
  }
  push.spot = read_spot(text);
  return push;
}

WrittenStep read_move(std::string_view text) {
  const size_t arrow = text.find('>');
  if (arrow == std::string_view::npos) return read_push(text);
  std::string_view to = trim(text.substr(arrow + 1));
  const auto mark = strip_mark(to);
  if (mark && mark != PieceType::kGipf) throw Error("only G can follow the >");
  return WrittenUse{read_spot(text.substr(0, arrow)), read_spot(to), mark.has_value()};
}

WrittenExtra read_extra(std::string_view text) {
  if (text == "0") return {};
  const WrittenPush push = read_push(text);
  if (push.type != PieceType::kSingle) throw Error("an extra push has no letter in front");
  return {push};
}

}  // namespace

WrittenPush read_written_piece(std::string_view text) {
  const WrittenPush piece = read_push(to_lower(trim(text)));
  if (piece.dot || has_potential(piece.type)) throw Error("{} is not a spot", in_quotes(text));
  return piece;
}

WrittenTurn read_written_turn(std::string_view text) {
  std::string lower = to_lower(text);
  for (char& letter : lower) letter = letter == ':' ? ';' : letter;
  WrittenTurn turn;
  bool has_move = false;
  for (std::string_view step : split(lower, ';')) {
    step = trim(step);
    if (step.starts_with('x')) {
      read_take(trim(step.substr(1)), turn.steps.empty() ? turn.before : turn.after);
      continue;
    }
    if (has_move && !step.starts_with('+'))
      throw Error("only takes, which start with x, can follow the push");
    if (turn.after.is_bare || !turn.after.pieces.empty())
      throw Error("nothing is taken between the move and an extra push");
    has_move |= !step.starts_with('+');
    turn.steps.push_back(step.starts_with('+') ? read_extra(trim(step.substr(1)))
                                               : read_move(step));
  }
  return turn;
}

}  // namespace gipfel
