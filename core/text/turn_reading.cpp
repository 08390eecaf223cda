#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "core/potentials/moves.h"
#include "core/potentials/stack_rows.h"
#include "core/text/board_text.h"
#include "core/text/turn_text.h"
#include "core/text/written_turn.h"

// This file matches a written turn against a position.
namespace gipfel {
namespace {

constexpr size_t kChoicesShown = 12;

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

Take take_named(const StackPosition& position, const WrittenTake& written) {
  Take named;
  for (const WrittenPiece& piece : written.pieces) {
    const Take deeper = named.deeper(position, bit(piece.spot));
    if (deeper == named) {
      throw Error("{} is taken {}", in_quotes(spot_text(piece.spot)),
                  (position.stacks() & bit(piece.spot)) != 0 ? "too often" : "twice");
    }
    named = deeper;
  }
  return named;
}

// Checks the marks on the written pieces, which must be on the board.
void check_marks(const StackPosition& position, const WrittenTake& written) {
  std::array<uint8_t, kSpotCount> depths{};
  for (const auto& [spot, mark, is_other] : written.pieces) {
    const Piece piece = position.pieces_on(spot)[depths[ordinal(spot)]++];
    if (mark && *mark != piece.type) {
      throw Error("{} is not a {} piece", spot_text(spot),
                  is_loaded(*mark) ? fmt::format("{}-loaded", kPotentialNames[potential_of(*mark)])
                                   : "GIPF");
    }
    if (is_other && piece.colour == position.mover)
      throw Error("{} is not the opponent's piece", spot_text(spot));
  }
}

// Returns the legal outcomes of one taking step that agree with what was written.
std::vector<Take> matching_takes(const Rules& rules, const StackPosition& position,
                                 const WrittenTake& written, ForcedTakes forced,
                                 std::string_view when) {
  const Take named = take_named(position, written);
  StackTakeFinder finder;
  const auto legal = finder.find(rules, position);
  const bool optional = std::ranges::count(legal, Take()) != 0;
  const bool open_choice =
      written.is_bare || (named.empty() && !optional && forced == ForcedTakes::kMayBeLeftOut);
  std::vector<Take> matches;
  for (const Take taken : legal) {
    const bool holds_named =
        (named.spots & ~taken.spots) == 0 && (named.beneath & ~taken.beneath) == 0;
    if (open_choice ? holds_named && taken != named : taken == named) matches.push_back(taken);
  }
  // The game's own site names only those pieces of a take that could have stayed.
  if (matches.empty() && forced == ForcedTakes::kMayBeLeftOut && !named.empty() &&
      named.beneath == 0) {
    for (const Take taken : legal) {
      if ((taken.spots & (position.gipfs | position.loaded())) == named.spots)
        matches.push_back(taken);
    }
  }
  if (matches.empty()) {
    if (optional && legal.size() == 1) throw Error("there is no row to take {}", when);
    throw Error("the take {} must be {}", when, list_choices(legal, [&](Take taken) {
                  return taken.empty() ? "nothing" : take_text(position, taken);
                }));
  }
  check_marks(position, written);
  return matches;
}

Push open_push(const StackPosition& ready, const WrittenPush& written) {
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

void check_no_gipf_is_owed(const StackPosition& ready) {
  if (ready.entry[ready.mover] == GipfEntry::kMust)
    throw Error("this turn must bring in a GIPF piece: put G in front");
}

void check_no_extra_is_owed(const StackPosition& position) {
  if (earns_extra_push(position)) {
    throw Error(
        "the TAMSK potential on e5 earns an extra push: write one, such as +e2, or +0 to decline");
  }
}

Step legal_step(const StackPosition& ready, const WrittenPush& written) {
  check_no_extra_is_owed(ready);
  const PieceType type = written.type;
  if (type != PieceType::kGipf) check_no_gipf_is_owed(ready);
  if (type == PieceType::kGipf && ready.entry[ready.mover] == GipfEntry::kClosed)
    throw Error("no GIPF piece may enter");
  if (is_loaded(type) && ready.hands[ready.mover][potential_of(type)] == 0)
    throw Error("there is no {} potential in hand", kPotentialNames[potential_of(type)]);
  if (!can_enter(ready, type)) throw Error("the reserve has too few pieces");
  return Step::pushing(open_push(ready, written), type);
}

Step legal_step(const StackPosition& ready, const WrittenUse& written) {
  check_no_extra_is_owed(ready);
  check_no_gipf_is_owed(ready);
  const auto [from, to, with_gipf] = written;
  if ((ready.own() & ready.loaded() & bit(from)) == 0)
    throw Error("{} is not one of the mover's loaded pieces", spot_text(from));
  const Potential kind = potential_of(ready.top(from).type);
  const Bitboard targets = reach(ready, ready.mover, kind, bit(from));
  if ((targets & bit(to)) == 0) {
    std::vector<std::string> names;
    for_each_spot(targets, [&](Spot spot) { names.push_back(spot_text(spot)); });
    throw Error("the {} potential on {} can go {}", kPotentialNames[kind], spot_text(from),
                names.empty() ? "nowhere" : "only to " + join(names, " or "));
  }
  if (with_gipf && (ready.gipfs & bit(to)) == 0)
    throw Error("only a GIPF piece is covered with a GIPF piece");
  if (with_gipf && ready.reserve[ready.mover] < 2) throw Error("the reserve has too few pieces");
  return Step::using_potential(from, to, with_gipf);
}

Step legal_step(const StackPosition& ready, const WrittenExtra& written) {
  if (!earns_extra_push(ready)) throw Error("no extra push is earned there");
  return written.push ? Step::pushing(open_push(ready, *written.push), Step::kExtraType)
                      : Step::declining();
}

// A person is offered a take that wins, whichever move they typed.
enum class WinningTakes : uint8_t { kAsWritten, kAlways };

struct Reading {
  const Rules& rules;
  WrittenTurn written;
  ForcedTakes forced;
  WinningTakes winning;

  // Adds the turns that go on from one outcome of step 1.
  void add_turns(StackPosition position, Take before, std::vector<StackTurn>& turns) const {
    StackTurn turn{before, {}};
    take(position, before);
    if (rules.is_beaten(position, opponent(position.mover))) {
      if (!written.steps.empty() && winning == WinningTakes::kAsWritten)
        throw Error("the take wins, and ends the turn before the push");
      turns.push_back(turn);
      return;
    }
    for (const WrittenStep& each : written.steps) {
      turn.add(std::visit([&](const auto& step) { return legal_step(position, step); }, each));
      make_step(position, turn.steps().back());
    }
    if (turn.move() == Step()) throw Error("the push is missing");
    check_no_extra_is_owed(position);
    for (const Take after :
         matching_takes(rules, position, written.after, forced, "after the push")) {
      if (turns.size() > kMaxChoices) throw Error("the position has too many turns");
      turns.emplace_back(turn).after = after;
    }
  }
};

// Returns one turn for each position that the text can lead to. Throws an Error if there is none.
std::vector<StackTurn> matching_turns(const Rules& rules, const StackPosition& position,
                                      std::string_view text, ForcedTakes forced,
                                      WinningTakes winning) {
  if (text.size() > kMaxTurnTextLength)
    throw Error("it is longer than {} characters", kMaxTurnTextLength);
  const Reading reading{rules, read_written_turn(text), forced, winning};
  if (winner(rules, position)) throw Error("the game is over");

  std::vector<StackTurn> turns;
  std::string first_failure;
  for (const Take before :
       matching_takes(rules, position, reading.written.before, forced, "before the push")) {
    try {
      reading.add_turns(position, before, turns);
    } catch (const Error& error) {
      if (first_failure.empty()) first_failure = error.what();
    }
  }
  if (turns.empty()) throw Error(first_failure);
  KeyIndex reached;
  if (turns.size() > 1)
    std::erase_if(turns,
                  [&](const StackTurn& turn) { return !reached.add(play(position, turn).hash()); });
  return turns;
}

}  // namespace

StackTurn parse_turn(const Rules& rules, const StackPosition& position, std::string_view text,
                     ForcedTakes forced) {
  return with_place("turn " + in_quotes(text), [&] {
    const auto turns = matching_turns(rules, position, text, forced, WinningTakes::kAsWritten);
    if (turns.size() == 1) return turns.front();
    throw Error("it is ambiguous; write {}",
                list_choices<StackTurn>(
                    turns, [&](const StackTurn& turn) { return turn_text(position, turn); }));
  });
}

std::vector<StackTurn> parse_alternatives(const Rules& rules, const StackPosition& position,
                                          std::span<const std::string_view> texts,
                                          ForcedTakes forced) {
  if (texts.empty()) throw Error("the turns are missing");
  std::vector<StackTurn> turns;
  for (const std::string_view text : texts)
    turns.push_back(parse_turn(rules, position, text, forced));
  return turns;
}

std::vector<StackTurn> turn_choices(const Rules& rules, const StackPosition& position,
                                    std::string_view text) {
  auto turns = with_place("turn " + in_quotes(text), [&] {
    return matching_turns(rules, position, text, ForcedTakes::kMayBeLeftOut, WinningTakes::kAlways);
  });
  if (turns.size() > 1) return turns;
  return {parse_turn(rules, position, text, ForcedTakes::kMayBeLeftOut)};
}

}  // namespace gipfel
