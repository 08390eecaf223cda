#include "frontends/play/turn_choices.h"

#include <algorithm>

#include "base/error.h"
#include "core/rows.h"
#include "core/text/turn_text.h"
#include "core/text/written_turn.h"

namespace gipfel {
namespace {

// The endings of one taking step that `written` leaves open.
std::vector<Bitboard> open_takes(const Rules& rules, const Position& position,
                                 const WrittenTake& written) {
  TakeFinder finder;
  const auto legal = finder.find(rules, position);
  if (!written.is_bare && std::ranges::count(legal, written.spots) != 0) return {written.spots};
  if (!written.is_bare && written.spots != 0) return {};
  std::vector<Bitboard> takes(legal.begin(), legal.end());
  std::erase_if(takes, [&](Bitboard taken) {
    return taken == written.spots || (taken & written.spots) != written.spots;
  });
  return takes;
}

std::optional<Push> playable_push(const Position& ready, const WrittenPush& written) {
  if (!can_enter(ready, written.enters_gipf)) return std::nullopt;
  for (int number = 0; number < kPushCount; ++number) {
    const auto push = static_cast<Push>(number);
    const Bitboard named =
        written.dot ? line_of(push).spots : bit(entry_of(push)) & ~ready.occupied();
    if (written.dot.value_or(dot_of(push)) == dot_of(push) && (named & bit(written.spot)) != 0 &&
        is_open(push, ready.occupied())) {
      return push;
    }
  }
  return std::nullopt;
}

std::vector<Turn> completions(const Rules& rules, const Position& position,
                              const WrittenTurn& written) {
  std::vector<Turn> turns;
  KeyIndex reached;
  const auto add = [&](Turn turn, Position before_last_take) {
    take(before_last_take, turn.taken_after());
    if (reached.add(before_last_take.hash())) turns.push_back(turn);
  };
  for (const Bitboard before : open_takes(rules, position, written.before)) {
    Position now = position;
    take(now, before);
    // A take that wins needs no push, so it is on offer whichever push was typed.
    if (rules.is_beaten(now, opponent(now.mover))) {
      add(Turn::without_push(before), now);
    } else if (const auto push = written.push ? playable_push(now, *written.push) : std::nullopt) {
      const bool enters_gipf = written.push && written.push->enters_gipf;
      push_piece(now, *push, enters_gipf);
      for (const Bitboard after : open_takes(rules, now, written.after)) {
        add(Turn(before, *push, enters_gipf, after), now);
      }
    }
    if (turns.size() > kMaxChoices) throw Error("the position has too many turns");
  }
  return turns;
}

}  // namespace

std::vector<Turn> turn_choices(const Rules& rules, const Position& position,
                               std::string_view text) {
  std::vector<Turn> turns;
  try {
    if (text.size() <= kMaxTurnTextLength && !winner(rules, position)) {
      turns = completions(rules, position, read_written_turn(text));
    }
  } catch (const Error&) {
    turns.clear();  // parse_turn says the same, and quotes the turn.
  }
  if (turns.size() > 1) return turns;
  return {parse_turn(rules, position, text, ForcedTakes::kMayBeLeftOut)};
}

}  // namespace gipfel
