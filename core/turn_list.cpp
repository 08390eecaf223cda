#include "core/turn_list.h"

#include <algorithm>

#include "base/error.h"

namespace gipfel {
namespace {

int8_t small_count(Bitboard spots) { return static_cast<int8_t>(count(spots)); }

uint64_t perft_with(std::span<TurnList> lists, const Rules& rules, const Position& position) {
  TurnList& list = lists.front();
  list.generate(rules, position);
  if (lists.size() == 1) return list.size();
  uint64_t total = 0;
  for (const Turn turn : list.turns()) {
    total += perft_with(lists.subspan(1), rules, play(position, turn));
  }
  return total;
}

}  // namespace

void TurnList::generate(const Rules& rules, const Position& position) {
  rules_ = rules;
  settled_ = position_ = position;
  turn_count_ = route_count_ = 0;
  winning_turn_.reset();
  reached_.clear();
  if (winner(rules, position)) return;

  const auto add_turns_after = [&]<int RowLength>(Bitboard taken) {
    Position ready = position;
    if (taken != 0) take(ready, taken);
    if (ready.has_lost_last_gipf(opponent(ready.mover))) {
      add_eventful_turn(ready, Turn::without_push(taken), Action{}, false);
      return;
    }
    if (can_enter(ready, false)) add_pushes<RowLength, false>(ready, taken);
    if (can_enter(ready, true)) add_pushes<RowLength, true>(ready, taken);
  };
  const auto endings = takes_before_.find(rules, position);
  if (const Bitboard taken = greediest_take(position, endings); taken != 0) take(settled_, taken);
  for (const Bitboard taken : endings) {
    if (rules.row_length == 3) add_turns_after.operator()<3>(taken);
    if (rules.row_length == 4) add_turns_after.operator()<4>(taken);
    if (rules.row_length == 5) add_turns_after.operator()<5>(taken);
  }
}

// Most pushes take nothing and decide nothing. One pass without branches sorts them out, and only
// the others are played out in full.
template <int RowLength, bool EntersGipf>
void TurnList::add_pushes(const Position& ready, Bitboard taken_before) {
  const Bitboard own = ready.own();
  const Bitboard other = ready.other();
  const Bitboard occupied = own | other;
  const Bitboard alike = own & (EntersGipf ? ready.gipfs : ~ready.gipfs);

  std::array<Action, kPushCount> actions{};
  uint64_t distinct = 0;
  uint64_t eventful = 0;
  Bitboard appeared = 0;
#pragma GCC unroll 42
  for (int number = 0; number < kPushCount; ++number) {
    const auto push = static_cast<Push>(number);
    if (!is_open(push, occupied)) continue;
    const Shove shove(push, occupied);
    const Bitboard appears = (shove.chain() & ~alike) == 0 ? bit(shove.landing()) : 0;
    const bool makes_any_row = has_row(shove.moved(own) | shove.entry(), RowLength) |
                               has_row(shove.moved(other), RowLength);
    actions[number] = appears != 0 ? appearance_action(shove.landing(), EntersGipf)
                                   : push_action(push, EntersGipf);
    distinct |= uint64_t{(appears & appeared) == 0} << number;
    eventful |= uint64_t{makes_any_row} << number;
    appeared |= appears;
  }

  Position after_any = ready;
  after_any.mover = opponent(ready.mover);
  const bool may_win = !(can_enter(after_any, false) || can_enter(after_any, true)) ||
                       count(occupied) == kSpotCount - 1;
  if (taken_before != 0 || may_win) eventful = distinct;

  make_room(kPushCount);
  for (uint64_t rest = distinct & ~eventful; rest != 0; rest &= rest - 1) {
    const int number = std::countr_zero(rest);
    routes_[route_count_++] = {{}, static_cast<uint32_t>(turn_count_), actions[number]};
    turns_[turn_count_++] = Turn(0, static_cast<Push>(number), EntersGipf, 0);
  }
  for (uint64_t rest = distinct & eventful; rest != 0; rest &= rest - 1) {
    const int number = std::countr_zero(rest);
    add_eventful_push(ready, Turn(taken_before, static_cast<Push>(number), EntersGipf, 0),
                      actions[number]);
  }
}

void TurnList::add_eventful_push(const Position& ready, Turn turn, Action action) {
  Position pushed = ready;
  push_piece(pushed, turn.push(), turn.enters_gipf());
  if (!has_row(pushed.own(), rules_.row_length)) {
    add_eventful_turn(pushed, turn, action, false);
    return;
  }
  for (const Bitboard taken : takes_after_.find(rules_, pushed)) {
    add_eventful_turn(pushed, Turn(turn.taken_before(), turn.push(), turn.enters_gipf(), taken),
                      action, true);
  }
}

void TurnList::add_eventful_turn(const Position& before_take, Turn turn, Action action,
                                 bool makes_row) {
  Route route{{}, static_cast<uint32_t>(turn_count_), action};
  route.facts[kMakesRow] = static_cast<int8_t>(makes_row);
  const auto note_take = [&](const Position& from, Bitboard taken) {
    const auto add = [&](Fact fact, Bitboard spots) {
      route.facts[fact] = static_cast<int8_t>(route.facts[fact] + count(taken & spots));
    };
    add(kCaptured, from.other());
    add(kGipfsCaptured, from.other() & from.gipfs);
    add(kGipfsLifted, from.own() & from.gipfs);
  };
  Position after = before_take;
  if (turn.taken_before() != 0) note_take(position_, turn.taken_before());
  if (turn.taken_after() != 0) {
    note_take(before_take, turn.taken_after());
    take(after, turn.taken_after());
  }

  if (has_row(after.other(), rules_.row_length)) {
    const Bitboard exposed =
        after.own() & spots_in_rows(after.other(), after.occupied(), rules_.row_length);
    const Bitboard own_gipfs = after.own() & after.gipfs;
    route.facts[kGivesRow] = 1;
    route.facts[kExposed] = small_count(exposed);
    route.facts[kGipfsExposed] = small_count(exposed & own_gipfs);
    if (own_gipfs != 0 && (own_gipfs & ~exposed) == 0) route.facts[kDecides] = -1;
  }
  after.mover = opponent(after.mover);

  // Without a take, distinct actions reach distinct positions.
  if (turn.takes()) route.turn = reached_.find_or_add(after.hash(), route.turn);
  if (winner(rules_, after)) {
    route.facts[kDecides] = 1;
    winning_turn_ = route.turn;
  }
  make_room(1);
  routes_[route_count_++] = route;
  if (route.turn == turn_count_) turns_[turn_count_++] = turn;
}

void TurnList::make_room(size_t more) {
  if (route_count_ + more <= routes_.size()) return;
  if (route_count_ > kMaxChoices) throw Error("the position has more than ", kMaxChoices, " turns");
  routes_.resize(std::max<size_t>(2 * (route_count_ + more), 256));
  turns_.resize(routes_.size());
}

std::optional<size_t> TurnList::find(Turn turn) const {
  const auto listed = turns();
  auto found = std::ranges::find(listed, turn);
  if (found == listed.end()) {
    if (turn.has_push() && !is_open(turn.push(), position_.occupied() & ~turn.taken_before())) {
      return std::nullopt;
    }
    const Position after = play(position_, turn);
    found = std::ranges::find(listed, after, [&](Turn each) { return play(position_, each); });
  }
  if (found == listed.end()) return std::nullopt;
  return found - listed.begin();
}

uint64_t perft(const Rules& rules, const Position& position, int depth) {
  if (depth == 0) return 1;
  std::vector<TurnList> lists(depth);
  return perft_with(lists, rules, position);
}

}  // namespace gipfel
