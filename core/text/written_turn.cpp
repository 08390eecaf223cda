#include "core/text/written_turn.h"

#include "base/error.h"
#include "base/text.h"
#include "core/text/position_text.h"

namespace gipfel {
namespace {

// In lower case, `g` is also a column; it is a mark only before another letter.
bool strip_gipf_mark(std::string_view& text) {
  const bool marked = text.size() >= 2 && text[0] == 'g' && text[1] >= 'a';
  if (marked) text.remove_prefix(1);
  return marked;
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
    const bool gipf = strip_gipf_mark(item);
    const bool other = item.ends_with('*');
    if (other) item.remove_suffix(1);
    const Bitboard spot = bit(read_spot(item));
    if ((take.spots & spot) != 0) throw Error("{} is taken twice", in_quotes(item));
    take.spots |= spot;
    if (gipf) take.marked_gipf |= spot;
    if (other) take.marked_other |= spot;
  }
}

WrittenPush read_push(std::string_view text) {
  WrittenPush push;
  push.enters_gipf = strip_gipf_mark(text);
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

}  // namespace

WrittenPush read_written_piece(std::string_view text) {
  const WrittenPush piece = read_push(to_lower(trim(text)));
  if (piece.dot) throw Error("{} is not a spot", in_quotes(text));
  return piece;
}

WrittenTurn read_written_turn(std::string_view text) {
  std::string lower = to_lower(text);
  for (char& letter : lower) letter = letter == ':' ? ';' : letter;
  WrittenTurn turn;
  for (std::string_view step : split(lower, ';')) {
    step = trim(step);
    if (step.starts_with('x')) {
      read_take(trim(step.substr(1)), turn.push ? turn.after : turn.before);
    } else if (turn.push) {
      throw Error("only takes, which start with x, can follow the push");
    } else {
      turn.push = read_push(step);
    }
  }
  return turn;
}

}  // namespace gipfel
