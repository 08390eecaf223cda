#include "core/text/turn_text.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "core/rows.h"
#include "core/text/position_text.h"
#include "core/text/written_turn.h"

namespace gipfel {
namespace {

constexpr size_t kChoicesShown = 12;

std::string spot_text(Spot spot) { return coordinates_text(coordinates_of(spot)); }

std::string take_text(const Position& position, Bitboard taken) {
  std::string text;
  for_each_spot(taken, [&](Spot spot) {
    text += text.empty() ? 'x' : ',';
    if ((position.gipfs & bit(spot)) != 0) text += 'G';
    text += spot_text(spot);
    if ((position.other() & bit(spot)) != 0) text += '*';
  });
  return text;
}

template <typename Item, typename Show>
std::string list_choices(std::span<const Item> items, const Show& show) {
  std::vector<std::string> texts;
  for (const Item& item : items.first(std::min(items.size(), kChoicesShown))) {
    texts.push_back(show(item));
  }
  if (items.size() > kChoicesShown)
    texts.push_back(fmt::format("{} more", items.size() - kChoicesShown));
  return join(texts, " or ");
}

// The legal endings of one taking step that agree with what was written.
std::vector<Bitboard> matching_takes(const Rules& rules, const Position& position,
                                     const WrittenTake& written, ForcedTakes forced,
                                     std::string_view when) {
  TakeFinder finder;
  const auto legal = finder.find(rules, position);
  const bool optional = std::ranges::count(legal, Bitboard{0}) != 0;
  const bool open_choice =
      written.is_bare || (written.spots == 0 && !optional && forced == ForcedTakes::kMayBeLeftOut);
  std::vector<Bitboard> matches;
  for (const Bitboard taken : legal) {
    const bool adds_to_written = (taken & written.spots) == written.spots && taken != written.spots;
    if (open_choice ? adds_to_written : taken == written.spots) matches.push_back(taken);
  }
  if (matches.empty()) {
    if (optional && legal.size() == 1) throw Error("there is no row to take {}", when);
    throw Error("the take {} must be {}", when, list_choices(legal, [&](Bitboard taken) {
                  return taken == 0 ? "nothing" : take_text(position, taken);
                }));
  }
  if (const Bitboard wrong = written.marked_gipf & ~position.gipfs; wrong != 0) {
    throw Error("{} is not a GIPF piece", spot_text(lowest_spot(wrong)));
  }
  if (const Bitboard wrong = written.marked_other & ~position.other(); wrong != 0) {
    throw Error("{} is not the opponent's piece", spot_text(lowest_spot(wrong)));
  }
  return matches;
}

Push legal_push(const Position& ready, const WrittenPush& written) {
  if (!can_enter(ready, written.enters_gipf)) {
    const GipfEntry entry = ready.entry[ready.mover];
    if (!written.enters_gipf && entry == GipfEntry::kMust) {
      throw Error("this turn must bring in a GIPF piece: put G in front");
    }
    if (written.enters_gipf && entry == GipfEntry::kClosed) throw Error("no GIPF piece may enter");
    throw Error("the reserve has too few pieces");
  }
  for (int number = 0; number < kPushCount; ++number) {
    const auto push = static_cast<Push>(number);
    if (!written.dot && entry_of(push) == written.spot) {
      if ((ready.occupied() & bit(written.spot)) == 0) return push;
      throw Error("{} is occupied, so name the dot too, as in {}-{}", spot_text(written.spot),
                  coordinates_text(dot_of(push)), spot_text(written.spot));
    }
    if (written.dot == dot_of(push) && (line_of(push).spots & bit(written.spot)) != 0) {
      if (is_open(push, ready.occupied())) return push;
      throw Error("a full line cannot be pushed");
    }
  }
  throw Error("{}{}", spot_text(written.spot),
              written.dot ? " is on no line from that dot" : " is not next to a dot");
}

// Adds the turns that go on from one ending of step 1.
void add_matching_turns(const Rules& rules, Position position, const WrittenTurn& written,
                        ForcedTakes forced, Bitboard before, std::vector<Turn>& turns) {
  take(position, before);
  if (rules.is_beaten(position, opponent(position.mover))) {
    if (written.push) throw Error("the take wins, and ends the turn before the push");
    turns.push_back(Turn::without_push(before));
    return;
  }
  if (!written.push) throw Error("the push is missing");
  const Push push = legal_push(position, *written.push);
  push_piece(position, push, written.push->enters_gipf);
  for (const Bitboard after :
       matching_takes(rules, position, written.after, forced, "after the push")) {
    if (turns.size() > kMaxChoices) throw Error("the position has too many turns");
    turns.emplace_back(before, push, written.push->enters_gipf, after);
  }
}

}  // namespace

std::string turn_text(const Position& position, Turn turn, Dots dots) {
  std::string text = take_text(position, turn.taken_before());
  if (!turn.has_push()) return text;
  if (!text.empty()) text += ';';

  Position now = position;
  take(now, turn.taken_before());
  const Shove shove(turn.push(), now.occupied());
  if (turn.enters_gipf()) text += 'G';
  if (shove.chain() != 0 || dots == Dots::kAlways)
    text += coordinates_text(dot_of(turn.push())) + '-';
  text += spot_text(shove.landing());

  push_piece(now, turn.push(), turn.enters_gipf());
  if (turn.taken_after() != 0) text.append(";").append(take_text(now, turn.taken_after()));
  return text;
}

std::vector<std::string> turn_texts(Position position, std::span<const Turn> turns) {
  std::vector<std::string> texts;
  texts.reserve(turns.size());
  for (const Turn turn : turns) {
    texts.push_back(turn_text(position, turn));
    position = play(position, turn);
  }
  return texts;
}

Turn parse_turn(const Rules& rules, const Position& position, std::string_view text,
                ForcedTakes forced) {
  return with_place("turn " + in_quotes(text), [&] {
    if (text.size() > kMaxTurnTextLength) {
      throw Error("it is longer than {} characters", kMaxTurnTextLength);
    }
    const WrittenTurn written = read_written_turn(text);
    if (winner(rules, position)) throw Error("the game is over");

    std::vector<Turn> turns;
    std::string first_failure;
    for (const Bitboard before :
         matching_takes(rules, position, written.before, forced, "before the push")) {
      try {
        add_matching_turns(rules, position, written, forced, before, turns);
      } catch (const Error& error) {
        if (first_failure.empty()) first_failure = error.what();
      }
    }
    if (turns.empty()) throw Error(first_failure);
    KeyIndex reached;
    std::erase_if(turns, [&](Turn turn) { return !reached.add(play(position, turn).hash()); });
    if (turns.size() == 1) return turns.front();
    throw Error("it is ambiguous; write {}",
                list_choices<Turn>(turns, [&](Turn turn) { return turn_text(position, turn); }));
  });
}

}  // namespace gipfel
