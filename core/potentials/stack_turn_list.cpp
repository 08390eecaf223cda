#include "core/potentials/stack_turn_list.h"

#include "base/error.h"
#include "core/potentials/stack_move_features.h"
#include "core/push_survey.h"

namespace gipfel {
namespace {

// Each thread has one, for all of its lists, so that it stays in the cache.
struct Merging {
  struct Reached {
    uint64_t key;
    uint32_t encoding;
  };
  std::vector<Reached> reached;  // by the turns that may not be alone there
  std::vector<uint32_t> table;   // places in that, plus one
};
thread_local Merging merging;

// For Outline::after_push.
Outline entering(const StackPosition& position, Sort sort) {
  StackPosition bare;
  bare.mover = position.mover;
  bare.reserve = position.reserve;
  bare.entry = position.entry;
  bare.quota = position.quota;
  bare.hands = position.hands;
  make_step(bare, Step::pushing(Push{}, sort));
  return Outline(bare).changed([](Bitboard pieces) { return pieces == 0 ? 0 : kAllSpots; });
}

// The mover's pieces that a push of that sort moves without a trace.
Bitboard pieces_like(const StackPosition& position, Sort sort) {
  return position.own() & position.of_sort(sort) & ~position.stacks();
}

// Whether the opponent can push after one more piece has come.
bool leaves_a_turn(const StackPosition& position) {
  Position theirs = position.tops();
  theirs.mover = opponent(position.mover);
  const Bitboard empty = kAllSpots & ~position.occupied();
  return (can_enter(theirs, false) || can_enter(theirs, true)) && (empty & (empty - 1)) != 0;
}

// Entering a last TAMSK potential and declining a push can end as a single's push does.
constexpr Hand kLastTamsk{{1}};

}  // namespace

// `finish(turn, encoding)` completes the draft in its place, and gives the position's
// outline.
template <typename Finish>
void StackTurnList::add_merging(const Draft& draft, const Finish& finish) {
  if (is_full()) return;
  make_room(1);
  StackActionEncoding& encoding = encodings_[encoding_count_++] = draft.encoding;
  const Outline after = finish(turns_[turn_count_] = draft.turn, encoding);
  if (has_row(after.other, kStackRowLength)) add_exposure_features(after, encoding.move_features);
  encoding.turn = static_cast<uint32_t>(turn_count_++);
  merging.reached.push_back({after.key(), encoding.turn});
}

void StackTurnList::add_whole(StackPosition after, const Draft& draft) {
  if (is_full()) return;
  add_merging(draft, [&](StackTurn& /*turn*/, StackActionEncoding& /*encoding*/) {
    return Outline(after);
  });
  after.mover = opponent(after.mover);
  if (!winner(rules_, after)) return;
  encodings_[encoding_count_ - 1].move_features[kDecides] = 1;
  winning_turn_ = encodings_[encoding_count_ - 1].turn;
}

void StackTurnList::settle(const Rules& rules, const StackPosition& position) {
  start_at(rules, position);
  take(settled_, greediest_take(position, takes_before_.find(rules, position)));
}

void StackTurnList::generate(const Rules& rules, const StackPosition& position) {
  start_at(rules, position);
  merging.reached.clear();
  if (rules.is_beaten(position, Colour::kWhite) || rules.is_beaten(position, Colour::kBlack))
    return;
  const auto endings = takes_before_.find(rules, position);
  is_only_take_ = endings.size() == 1;
  const Take greediest = greediest_take(position, endings);
  take(settled_, greediest);

  const auto add_turns_after = [&](Take taken) {
    Draft draft{{taken, {}}, {}};
    add_take_features(position, taken, draft.encoding.move_features);
    StackPosition ready = position;
    take(ready, taken);
    if (rules.is_beaten(ready, opponent(ready.mover))) {
      add_whole(ready, draft);
    } else {
      add_steps(ready, draft);
    }
  };
  add_turns_after(greediest);
  for (const Take taken : endings) {
    if (taken != greediest) add_turns_after(taken);
  }
  merge_turns();
}

// Until now each action encoding has had a turn of its own. With their number known, the table
// needs no growing.
void StackTurnList::merge_turns() {
  auto& [reached, table] = merging;
  if (reached.size() < 2) return;
  table.assign(std::bit_ceil(4 * reached.size()), 0);
  const size_t mask = table.size() - 1;
  for (uint32_t i = 0; i < reached.size(); ++i) {
    size_t at = reached[i].key & mask;
    while (table[at] != 0 && reached[table[at] - 1].key != reached[i].key) at = (at + 1) & mask;
    if (table[at] == 0) table[at] = i + 1;
    encodings_[reached[i].encoding].turn = reached[table[at] - 1].encoding;
  }
  uint32_t kept = reached.front().encoding;
  for (size_t i = kept; i < encoding_count_; ++i) {
    uint32_t& turn = encodings_[i].turn;
    const bool is_first = turn == i;
    turns_[kept] = turns_[i];
    turn = is_first ? kept : encodings_[turn].turn;
    kept += is_first ? 1 : 0;
  }
  turn_count_ = kept;
  if (winning_turn_) winning_turn_ = encodings_[*winning_turn_].turn;
}

void StackTurnList::require_whole() const {
  if (is_full())
    throw Error("the position has too many turns to list, over {}", kMaxStackEncodings);
}

StackTurnList::OpenPushes StackTurnList::open_pushes(const StackPosition& position) {
  const auto sides = PushSurvey<kStackRowLength>(position, false).sides();
  const Bitboard tamsks = own_loaded(position, Potential::kTamsk);
  OpenPushes pushes;
#pragma GCC unroll 42
  for (int number = 0; number < kPushCount; ++number) {
    const auto push = static_cast<Push>(number);
    if (!is_open(push, position.occupied())) continue;
    const Shove shove(push, position.occupied());
    const Bitboard events = (sides[side_number(push)].row_makers & line_of(push).spots) |
                            (shove.moved(tamsks) & bit(kCentre));
    pushes.all[pushes.count++] = {push, shove.landing(), shove.chain(), events != 0};
  }
  return pushes;
}

// Calls `visit(push, action)`, with one push for each spot where a piece only appears.
template <typename Visit>
void StackTurnList::for_each_distinct(const OpenPushes& pushes, Bitboard alike,
                                      const Visit& visit) {
  Bitboard appeared = 0;
  for (const OpenPush& open : std::span(pushes.all).first(pushes.count)) {
    if ((open.chain & ~alike) != 0) {
      visit(open, push_action(open.push, false));
    } else if ((appeared & bit(open.landing)) == 0) {
      appeared |= bit(open.landing);
      visit(open, appearance_action(open.landing, false));
    }
  }
}

void StackTurnList::add_steps(const StackPosition& position, const Draft& draft) {
  if (is_full()) return;
  if (earns_extra_push(position)) {
    add_extra_pushes(position, draft);
  } else if (draft.turn.move() == Step()) {
    add_moves(position, draft);
  } else {
    add_last_takes(position, draft);
  }
}

void StackTurnList::add_step(StackPosition position, Draft draft, Step step) {
  make_step(position, step);
  draft.turn.add(step);
  add_steps(position, draft);
}

void StackTurnList::add_extra_pushes(const StackPosition& position, const Draft& draft) {
  add_step(position, draft, Step::declining());
  for_each_distinct(open_pushes(position), pieces_like(position, Step::kExtraSort),
                    [&](const OpenPush& open, Action action) {
                      Draft next = draft;
                      next.encoding.add(kExtraPlane, action);
                      add_step(position, next, Step::pushing(open.push, Step::kExtraSort));
                    });
}

// As in the base game, only the few moves that can make a row or end the game are played out.
void StackTurnList::add_moves(const StackPosition& position, const Draft& draft) {
  const bool is_calm = leaves_a_turn(position) && !has_row(position.own(), kStackRowLength);
  // Then a move that takes nothing and earns nothing reaches a position of its own.
  const bool has_quiet_moves = is_calm && is_only_take_ && draft.turn.steps().empty() &&
                               !has_row(position.other(), kStackRowLength) &&
                               position.hands[position.mover] != kLastTamsk;
  const auto add = [&](Step step, bool is_eventful, const auto& describe) {
    if (has_quiet_moves && !is_eventful) {
      describe(add_quiet(draft, step));
    } else {
      Draft next = draft;
      describe(next.encoding);
      add_step(position, next, step);
    }
  };
  const OpenPushes pushes = open_pushes(position);
  const Outline outline(position);
  const Bitboard stacks = position.stacks();
  for (int number = 0; number < kFirstUsed; ++number) {
    const auto sort = static_cast<Sort>(number);
    if (!can_enter(position, sort)) continue;
    const int plane = plane_of(sort);
    const Outline alone = has_quiet_moves ? outline : entering(position, sort);
    for_each_distinct(
        pushes, pieces_like(position, sort), [&](const OpenPush& open, Action action) {
          const Step step = Step::pushing(open.push, sort);
          if (has_quiet_moves || !is_calm || open.is_eventful || (open.chain & stacks) != 0)
            return add(step, open.is_eventful,
                       [&](StackActionEncoding& encoding) { encoding.add(plane, action); });
          add_merging(draft, [&](StackTurn& turn, StackActionEncoding& encoding) {
            turn.add(step);
            encoding.add(plane, action);
            return outline.after_push(Shove(open.push, position.occupied()), alone);
          });
        });
  }
  for_each_use(position, [&](Step step) {
    const Bitboard to = bit(step.to());
    add(step, (position.gipfs & to) != 0 || has_row(position.own() | to, kStackRowLength),
        [&](StackActionEncoding& encoding) {
          encoding.add(kLeavingPlane, appearance_action(step.from(), false));
          encoding.add((position.occupied() & to) != 0 ? kCoveringPlane : kArrivingPlane,
                       appearance_action(step.to(), false));
          encoding.move_features[kCoversWithGipf] = step.with_gipf() ? 1 : 0;
        });
  });
}

StackActionEncoding& StackTurnList::add_quiet(const Draft& draft, Step step) {
  make_room(1);
  StackActionEncoding& encoding = encodings_[encoding_count_++] = draft.encoding;
  encoding.turn = static_cast<uint32_t>(turn_count_);
  (turns_[turn_count_++] = draft.turn).add(step);
  return encoding;
}

void StackTurnList::add_last_takes(const StackPosition& position, const Draft& draft) {
  if (!has_row(position.own(), kStackRowLength)) {
    add_whole(position, draft);
    return;
  }
  const auto endings = takes_after_.find(rules_, position);
  Bitboard spots = 0;
  for (const Take& taken : endings) spots |= taken.spots;
  const TopTakes tops(position, spots, draft.encoding.move_features);
  const Outline outline(position);
  const Bitboard stacks = position.stacks();
  const Bitboard their_gipfs = position.other() & position.gipfs;
  const bool may_go_on =
      leaves_a_turn(position) && !rules_.is_beaten(position, opponent(position.mover));
  for (const Take& taken : endings) {
    if (may_go_on && (taken.spots & stacks) == 0 &&
        (their_gipfs == 0 || (their_gipfs & ~taken.spots) != 0)) {
      add_merging(draft, [&](StackTurn& turn, StackActionEncoding& encoding) {
        turn.after = taken;
        return outline.after_take(taken.spots,
                                  tops.write_features(taken.spots, encoding.move_features));
      });
      continue;
    }
    Draft whole = draft;
    whole.turn.after = taken;
    whole.encoding.move_features[kMakesRow] = 1;
    add_take_features(position, taken, whole.encoding.move_features);
    StackPosition after = position;
    take(after, taken);
    add_whole(after, whole);
  }
}

}  // namespace gipfel
