#include "core/turn_list.h"

#include <algorithm>
#include <bitset>

#include "base/error.h"
#include "core/push_survey.h"

namespace gipfel {
namespace {

// Move features are added up as the bytes of one word, which stays in a register.
constexpr uint64_t feature(MoveFeature which, int amount) {
  return uint64_t{static_cast<uint8_t>(amount)} << (8 * which);
}

uint64_t take_features(const Position& position, Bitboard taken) {
  const uint64_t captured = feature(kCaptured, count(taken & position.other()));
  const Bitboard gipfs = taken & position.gipfs;
  if (gipfs == 0) return captured;
  return captured + feature(kGipfsCaptured, count(gipfs & position.other())) +
         feature(kGipfsLifted, count(gipfs & position.own()));
}

// This table is indexed by spot. Where there is no spot, it holds more than any action.
template <bool EntersGipf>
constexpr auto kAppearances = [] {
  std::array<uint8_t, 64> actions{};
  actions.fill(255);
  for_each_spot(kAllSpots, [&](Spot spot) {
    actions[static_cast<size_t>(spot)] = static_cast<uint8_t>(appearance_action(spot, EntersGipf));
  });
  return actions;
}();

// Returns whether a push could leave the opponent with no piece to enter, or no room for one.
bool may_leave_no_turn(Position position) {
  const Bitboard empty = kAllSpots & ~position.occupied();
  position.mover = opponent(position.mover);
  return !(can_enter(position, false) || can_enter(position, true)) || (empty & (empty - 1)) == 0;
}

// Returns whether a quiet push after one of these takes is sure to reach a position of its own.
// That holds in the usual case, where the takes differ only in how many GIPF pieces each side
// keeps.
bool keep_quiet_pushes_apart(const Rules& rules, const Position& position,
                             std::span<const Bitboard> takes) {
  // Any take after the push then returns a single, which a quiet push does not.
  if (position.entry[position.mover] != GipfEntry::kClosed ||
      count(position.own() & position.gipfs) >= rules.row_length)
    return false;
  std::bitset<(kSpotCount + 1) * (kSpotCount + 1)> seen;
  for (const Bitboard taken : takes) {
    const Bitboard gipfs = taken & position.gipfs;
    const int counts =
        count(gipfs & position.own()) * (kSpotCount + 1) + count(gipfs & position.other());
    if (((taken ^ takes.front()) & ~position.gipfs) != 0 || seen[counts]) return false;
    seen[counts] = true;
  }
  return true;
}

}  // namespace

void TurnList::generate(const Rules& rules, const Position& position) {
  start_at(rules, position);
  reached_.clear();
  if (winner(rules, position)) return;

  const auto endings = takes_before_.find(rules, position);
  is_only_take_ = endings.size() == 1;
  are_takes_apart_ = is_only_take_ || keep_quiet_pushes_apart(rules, position, endings);
  const auto add_turns_after = [&]<int RowLength>(Bitboard taken) {
    Position ready = position;
    if (taken != 0) take(ready, taken);
    if (taken != 0 && rules.is_beaten(ready, opponent(ready.mover))) {
      add_noisy_turn(ready, Turn::without_push(taken), Action{}, false);
      return;
    }
    if (can_enter(ready, false)) add_pushes<RowLength, false>(ready, taken);
    if (can_enter(ready, true)) add_pushes<RowLength, true>(ready, taken);
  };
  if (const Bitboard taken = greediest_take(position, endings); taken != 0) take(settled_, taken);
  for (const Bitboard taken : endings) {
    if (rules.row_length == 3) add_turns_after.operator()<3>(taken);
    if (rules.row_length == 4) add_turns_after.operator()<4>(taken);
    if (rules.row_length == 5) add_turns_after.operator()<5>(taken);
  }
}

// Most pushes are quiet: they take nothing and decide nothing. They are listed without a branch
// that depends on the position, and only the noisy ones are played out in full.
template <int RowLength, bool EntersGipf>
void TurnList::add_pushes(const Position& ready, Bitboard taken_before) {
  auto sides = PushSurvey<RowLength>(ready, EntersGipf).sides();
  const bool all_noisy = !are_takes_apart_ || has_row(ready.own(), RowLength) ||
                         has_row(ready.other(), RowLength) || may_leave_no_turn(ready);
  Bitboard appeared = 0;
  for (SurveyedSide& side : sides) {
    side.landings &= ~(side.appearances & appeared);
    side.row_makers = all_noisy ? side.landings : side.landings & side.row_makers;
    appeared |= side.appearances;
  }
  const auto side_of = [&](Push push) -> const SurveyedSide& { return sides[side_number(push)]; };
  const auto action_of = [&](Push push) {
    // The bit past the board stands for "no appearance".
    const Spot spot =
        lowest_spot((side_of(push).appearances & line_of(push).spots) | bit(Spot{63}));
    const auto pushing = static_cast<uint8_t>(push_action(push, EntersGipf));
    return static_cast<Action>(
        std::min(kAppearances<EntersGipf>[static_cast<size_t>(spot)], pushing));
  };

  make_room(kPushCount);
  const auto move_features =
      std::bit_cast<MoveFeatures>(taken_before == 0 ? 0 : take_features(position_, taken_before));
  // Shards number a position's turns, so their order is fixed: with a choice of takes, it is that
  // of the pushes, and otherwise the quiet ones come first.
  if (!is_only_take_) {
    for (int number = 0; number < kPushCount; ++number) {
      const auto push = static_cast<Push>(number);
      const Turn turn(taken_before, push, EntersGipf, 0);
      if ((side_of(push).row_makers & line_of(push).spots) != 0) {
        add_noisy_push(ready, turn, action_of(push));
        make_room(kPushCount);
        continue;
      }
      encodings_[encoding_count_].move_features = move_features;
      encodings_[encoding_count_].turn = static_cast<uint32_t>(turn_count_);
      encodings_[encoding_count_].action = action_of(push);
      turns_[turn_count_] = turn;
      const size_t added = (side_of(push).landings & line_of(push).spots) != 0 ? 1 : 0;
      encoding_count_ += added;
      turn_count_ += added;
    }
    return;
  }
  Turn* const turns = turns_.data();
  ActionEncoding* const encodings = encodings_.data() + (encoding_count_ - turn_count_);
  size_t next = turn_count_;
  uint64_t noisy = 0;
#pragma GCC unroll 42
  for (int number = 0; number < kPushCount; ++number) {
    const auto push = static_cast<Push>(number);
    const SurveyedSide& side = side_of(push);
    // Writing field by field is quicker: a whole ActionEncoding goes through the stack, and stalls.
    encodings[next].move_features = move_features;
    encodings[next].turn = static_cast<uint32_t>(next);
    encodings[next].action = action_of(push);
    turns[next] = Turn(taken_before, push, EntersGipf, 0);
    next += (side.landings & ~side.row_makers & line_of(push).spots) != 0 ? 1 : 0;
    noisy |= uint64_t{(side.row_makers & line_of(push).spots) != 0} << number;
  }
  encoding_count_ += next - turn_count_;
  turn_count_ = next;

  for (; noisy != 0; noisy &= noisy - 1) {
    const auto push = static_cast<Push>(std::countr_zero(noisy));
    add_noisy_push(ready, Turn(taken_before, push, EntersGipf, 0), action_of(push));
  }
}

void TurnList::add_noisy_push(const Position& ready, Turn turn, Action action) {
  Position pushed = ready;
  push_piece(pushed, turn.push(), turn.enters_gipf());
  if (!has_row(pushed.own(), rules_.row_length)) {
    add_noisy_turn(pushed, turn, action, false);
    return;
  }
  for (const Bitboard taken : takes_after_.find(rules_, pushed)) {
    add_noisy_turn(pushed, Turn(turn.taken_before(), turn.push(), turn.enters_gipf(), taken),
                   action, true);
  }
}

void TurnList::add_noisy_turn(const Position& before_take, Turn turn, Action action,
                              bool makes_row) {
  uint64_t move_features = feature(kMakesRow, makes_row ? 1 : 0);
  Position after = before_take;
  if (turn.taken_before() != 0) move_features += take_features(position_, turn.taken_before());
  if (turn.taken_after() != 0) {
    move_features += take_features(before_take, turn.taken_after());
    take(after, turn.taken_after());
  }

  int decides = 0;
  if (has_row(after.other(), rules_.row_length)) {
    const Bitboard exposed = after.own() & spots_in_rows(rules_, after, opponent(after.mover));
    const Bitboard own_gipfs = after.own() & after.gipfs;
    move_features += feature(kGivesRow, 1) + feature(kExposed, count(exposed)) +
                     feature(kGipfsExposed, count(exposed & own_gipfs));
    decides = rules_.last_gipf_loses && own_gipfs != 0 && (own_gipfs & ~exposed) == 0 ? -1 : 0;
  }
  after.mover = opponent(after.mover);

  auto index = static_cast<uint32_t>(turn_count_);
  // Without a take, distinct actions reach distinct positions.
  if (turn.takes()) index = reached_.find_or_add(after.key(), index);
  if (winner(rules_, after)) {
    decides = 1;
    winning_turn_ = index;
  }
  if (encoding_count_ > kMaxChoices)
    throw Error("the position has more than {} turns", kMaxChoices);
  make_room(1);
  ActionEncoding& encoding = encodings_[encoding_count_++];
  encoding.move_features = std::bit_cast<MoveFeatures>(move_features + feature(kDecides, decides));
  encoding.turn = index;
  encoding.action = action;
  if (index == turn_count_) turns_[turn_count_++] = turn;
}

}  // namespace gipfel
