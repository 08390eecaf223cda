#include "core/potentials/stack_turn_list.h"

#include "base/error.h"
#include "core/potentials/stack_move_features.h"
#include "core/push_survey.h"

namespace gipfel {
namespace {

// All of a thread's lists share this scratch space for merging turns, so that it stays in the
// cache.
struct MergeScratch {
  struct Reached {
    uint64_t key;
    uint32_t encoding;
  };
  std::vector<Reached> reached;  // positions that more than one turn may reach
  std::vector<uint32_t> table;   // indices into `reached`, plus one
};
thread_local MergeScratch merging;

// Returns the argument `alone` of Outline::after_push.
Outline entering(const StackPosition& position, PieceType type) {
  StackPosition bare;
  bare.mover = position.mover;
  bare.reserve = position.reserve;
  bare.entry = position.entry;
  bare.quota = position.quota;
  bare.hands = position.hands;
  make_step(bare, Step::pushing(Push{}, type));
  return Outline(bare).changed([](Bitboard pieces) { return pieces == 0 ? 0 : kAllSpots; });
}

// Returns the mover's pieces of that type, whose shift by such a push changes nothing.
Bitboard pieces_like(const StackPosition& position, PieceType type) {
  return position.own() & position.of_type(type) & ~position.stacks();
}

// Returns whether the opponent can still push after one more piece has entered.
bool leaves_a_turn(const StackPosition& position) {
  Position theirs = position.tops();
  theirs.mover = opponent(position.mover);
  const Bitboard empty = kAllSpots & ~position.occupied();
  return (can_enter(theirs, false) || can_enter(theirs, true)) && (empty & (empty - 1)) != 0;
}

// Entering a last TAMSK potential and declining a push can end as a single's push does.
constexpr Hand kLastTamsk{{1}};

}  // namespace

// `finish(turn, encoding)` completes the partial turn in place, and returns the outline of the
// position that it reaches.
template <typename Finish>
void StackTurnList::add_merging(const PartialTurn& partial, const Finish& finish) {
  if (is_full()) return;
  make_room(1);
  StackActionEncoding& encoding = encodings_[encoding_count_++] = partial.encoding;
  const Outline after = finish(turns_[turn_count_] = partial.turn, encoding);
  if (has_row(after.other, kStackRowLength)) add_exposure_features(after, encoding.move_features);
  encoding.turn = static_cast<uint32_t>(turn_count_++);
  merging.reached.push_back({after.key(), encoding.turn});
}

void StackTurnList::add_whole(StackPosition after, const PartialTurn& partial) {
  if (is_full()) return;
  add_merging(partial, [&](StackTurn& /*turn*/, StackActionEncoding& /*encoding*/) {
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

void StackTurnList::generate(const Rules& rules, const StackPosition& position,
                             TakeChoices choices) {
  start_at(rules, position);
  choices_ = choices;
  omits_turns_ = false;
  merging.reached.clear();
  if (rules.is_beaten(position, Colour::kWhite) || rules.is_beaten(position, Colour::kBlack))
    return;
  const auto endings = takes_before_.find(rules, position, choices);
  omits_turns_ = takes_before_.has_omitted();
  is_only_take_ = endings.size() == 1;
  const Take greediest = greediest_take(position, endings);
  take(settled_, greediest);

  const auto add_turns_after = [&](Take taken) {
    PartialTurn partial{{taken, {}}, {}};
    add_take_features(position, taken, partial.encoding.move_features);
    StackPosition ready = position;
    take(ready, taken);
    if (rules.is_beaten(ready, opponent(ready.mover))) {
      add_whole(ready, partial);
    } else {
      add_steps(ready, partial);
    }
  };
  add_turns_after(greediest);
  for (const Take taken : endings) {
    if (taken != greediest) add_turns_after(taken);
  }
  merge_turns();
  omits_turns_ |= choices == TakeChoices::kLikely && is_full();
  // An empty list must mean that the game is over.
  if (omits_turns_ && size() == 0) generate(rules, position);
}

// Merges the turns that reach the same position. Until now each action encoding has had a turn of
// its own. Their number is known, so the hash table never has to grow.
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
    const LineShift line_shift(push, position.occupied());
    const Bitboard events = (sides[side_number(push)].row_makers & line_of(push).spots) |
                            (line_shift.moved(tamsks) & bit(kCentre));
    pushes.all[pushes.count++] = {push, line_shift.landing(), line_shift.chain(), events != 0};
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

void StackTurnList::add_steps(const StackPosition& position, const PartialTurn& partial) {
  if (is_full()) return;
  if (earns_extra_push(position)) {
    add_extra_pushes(position, partial);
  } else if (partial.turn.move() == Step()) {
    add_moves(position, partial);
  } else {
    add_last_takes(position, partial);
  }
}

void StackTurnList::add_step(StackPosition position, PartialTurn partial, Step step) {
  make_step(position, step);
  partial.turn.add(step);
  add_steps(position, partial);
}

void StackTurnList::add_extra_pushes(const StackPosition& position, const PartialTurn& partial) {
  add_step(position, partial, Step::declining());
  for_each_distinct(open_pushes(position), pieces_like(position, Step::kExtraType),
                    [&](const OpenPush& open, Action action) {
                      PartialTurn next = partial;
                      next.encoding.add(kExtraPlane, action);
                      add_step(position, next, Step::pushing(open.push, Step::kExtraType));
                    });
}

// As in the base game, only the few moves that can make a row or end the game are played out.
void StackTurnList::add_moves(const StackPosition& position, const PartialTurn& partial) {
  const bool is_calm = leaves_a_turn(position) && !has_row(position.own(), kStackRowLength);
  // A quiet move takes nothing and earns nothing. If this holds, no other turn reaches its
  // position.
  const bool has_quiet_moves = is_calm && is_only_take_ && partial.turn.steps().empty() &&
                               !has_row(position.other(), kStackRowLength) &&
                               position.hands[position.mover] != kLastTamsk;
  const auto add = [&](Step step, bool is_noisy, const auto& describe) {
    if (has_quiet_moves && !is_noisy) {
      describe(add_quiet(partial, step));
    } else {
      PartialTurn next = partial;
      describe(next.encoding);
      add_step(position, next, step);
    }
  };
  const OpenPushes pushes = open_pushes(position);
  const Outline outline(position);
  const Bitboard stacks = position.stacks();
  for (int number = 0; number < kFirstUsed; ++number) {
    const auto type = static_cast<PieceType>(number);
    if (!can_enter(position, type)) continue;
    const int plane = plane_of(type);
    const Outline alone = has_quiet_moves ? outline : entering(position, type);
    for_each_distinct(
        pushes, pieces_like(position, type), [&](const OpenPush& open, Action action) {
          const Step step = Step::pushing(open.push, type);
          if (has_quiet_moves || !is_calm || open.is_noisy || (open.chain & stacks) != 0)
            return add(step, open.is_noisy,
                       [&](StackActionEncoding& encoding) { encoding.add(plane, action); });
          add_merging(partial, [&](StackTurn& turn, StackActionEncoding& encoding) {
            turn.add(step);
            encoding.add(plane, action);
            return outline.after_push(LineShift(open.push, position.occupied()), alone);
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

StackActionEncoding& StackTurnList::add_quiet(const PartialTurn& partial, Step step) {
  make_room(1);
  StackActionEncoding& encoding = encodings_[encoding_count_++] = partial.encoding;
  encoding.turn = static_cast<uint32_t>(turn_count_);
  (turns_[turn_count_++] = partial.turn).add(step);
  return encoding;
}

void StackTurnList::add_last_takes(const StackPosition& position, const PartialTurn& partial) {
  if (!has_row(position.own(), kStackRowLength)) {
    add_whole(position, partial);
    return;
  }
  const auto endings = takes_after_.find(rules_, position, choices_);
  omits_turns_ |= takes_after_.has_omitted();
  Bitboard spots = 0;
  for (const Take& taken : endings) spots |= taken.spots;
  const TopTakes tops(position, spots, partial.encoding.move_features);
  const Outline outline(position);
  const Bitboard stacks = position.stacks();
  const Bitboard their_gipfs = position.other() & position.gipfs;
  const bool may_go_on =
      leaves_a_turn(position) && !rules_.is_beaten(position, opponent(position.mover));
  for (const Take& taken : endings) {
    if (may_go_on && (taken.spots & stacks) == 0 &&
        (their_gipfs == 0 || (their_gipfs & ~taken.spots) != 0)) {
      add_merging(partial, [&](StackTurn& turn, StackActionEncoding& encoding) {
        turn.after = taken;
        return outline.after_take(taken.spots,
                                  tops.write_features(taken.spots, encoding.move_features));
      });
      continue;
    }
    PartialTurn whole = partial;
    whole.turn.after = taken;
    whole.encoding.move_features[kMakesRow] = 1;
    add_take_features(position, taken, whole.encoding.move_features);
    StackPosition after = position;
    take(after, taken);
    add_whole(after, whole);
  }
}

}  // namespace gipfel
