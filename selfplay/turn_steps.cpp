#include "selfplay/turn_steps.h"

#include <algorithm>

namespace gipfel {
namespace {

constexpr auto kTakeStepSpots = [] {
  std::array<Bitboard, kSpotCount> spots{};
  for_each_spot(kAllSpots, [&](Spot spot) { spots[ordinal(spot)] = bit(spot); });
  return spots;
}();

bool has_push(const Position& position) {
  return (can_enter(position, false) || can_enter(position, true)) &&
         position.occupied() != kAllSpots;
}

}  // namespace

void TurnSteps::begin(const Rules& rules, const Position& position) {
  rules_ = rules;
  position_ = position;
  begin_take(Phase::kTakeBefore);
}

bool TurnSteps::allows(int step) const {
  if (step < kFirstTakeStep) return phase_ == Phase::kPush && pushes_[step];
  if (step < kEndTakeStep) return (optional_ & kTakeStepSpots[step - kFirstTakeStep]) != 0;
  return optional_ != 0 && std::ranges::count(takes_, certain_) > 0;
}

void TurnSteps::mark_allowed(std::span<int8_t, kStepCount> mask) const {
  if (phase_ == Phase::kPush) {
    std::ranges::transform(pushes_, mask.begin(), &std::optional<Push>::has_value);
  } else {
    for (int step = kFirstTakeStep; step < kStepCount; ++step) mask[step] = allows(step) ? 1 : 0;
  }
}

void TurnSteps::make(int step) {
  if (step < kFirstTakeStep) {
    turn_ =
        Turn(turn_.taken_before(), pushes_[step].value_or(Push{}), step >= kSingleActionCount, 0);
    push_piece(position_, turn_.push(), turn_.enters_gipf());
    begin_take(Phase::kTakeAfter);
    return;
  }
  std::erase_if(takes_, [&](Bitboard taken) {
    return step == kEndTakeStep ? taken != certain_
                                : (taken & kTakeStepSpots[step - kFirstTakeStep]) == 0;
  });
  narrow_takes();
}

void TurnSteps::begin_take(Phase phase) {
  phase_ = phase;
  const auto found = finder_.find(rules_, position_);
  takes_.assign(found.begin(), found.end());
  if (phase == Phase::kTakeBefore) {
    // Leaving a row of GIPF pieces is no choice if there is then nothing to push.
    std::erase_if(takes_, [&](Bitboard taken) {
      Position ready = position_;
      take(ready, taken);
      return !has_push(ready) && !wins_at_once(ready);
    });
  }
  narrow_takes();
}

// Once one way is left, this makes the take and goes on to the next phase.
void TurnSteps::narrow_takes() {
  Bitboard possible = 0;
  certain_ = kAllSpots;
  for (const Bitboard taken : takes_) {
    possible |= taken;
    certain_ &= taken;
  }
  optional_ = possible & ~certain_;
  if (optional_ != 0) return;
  certain_ = 0;
  take(position_, possible);
  const bool is_first = phase_ == Phase::kTakeBefore;
  turn_ = is_first ? Turn::without_push(possible)
                   : Turn(turn_.taken_before(), turn_.push(), turn_.enters_gipf(), possible);
  phase_ = is_first && !wins_at_once(position_) ? Phase::kPush : Phase::kWhole;
  if (phase_ == Phase::kPush) list_pushes();
}

// A TurnList cannot serve here, since it merges the pushes that reach one position after a take.
void TurnSteps::list_pushes() {
  pushes_.fill(std::nullopt);
  for (const bool gipf : {false, true}) {
    if (!can_enter(position_, gipf)) continue;
    const Bitboard alike = position_.own() & (gipf ? position_.gipfs : ~position_.gipfs);
    for (int number = 0; number < kPushCount; ++number) {
      const auto push = static_cast<Push>(number);
      if (!is_open(push, position_.occupied())) continue;
      const LineShift shift(push, position_.occupied());
      const Action action = (shift.chain() & ~alike) == 0 ? appearance_action(shift.landing(), gipf)
                                                          : push_action(push, gipf);
      pushes_[static_cast<size_t>(action)] = push;
    }
  }
}

bool TurnSteps::wins_at_once(const Position& position) const {
  return rules_.is_beaten(position, opponent(position.mover));
}

}  // namespace gipfel
