#pragma once

#include "core/turn_list.h"

namespace gipfel {

// A step is numbered as an Action, if it is a push. The steps that choose a take follow: one for
// each spot, which takes the piece there, and one that takes no more.
inline constexpr int kFirstTakeStep = kActionCount;
inline constexpr int kEndTakeStep = kFirstTakeStep + kSpotCount;
inline constexpr int kStepCount = kEndTakeStep + 1;

// Builds one turn from steps of a fixed set, so that exactly the legal turns can be reached. A take
// that offers no choice needs no step.
class TurnSteps {
 public:
  enum class Phase : uint8_t { kTakeBefore, kPush, kTakeAfter, kWhole };

  // The game must not be over. The turn is whole at once if a forced take wins.
  void begin(const Rules& rules, const Position& position);
  bool allows(int step) const;
  // Sets the entry of each step that is allowed to 1.
  void mark_allowed(std::span<int8_t, kStepCount> mask) const;
  // The step must be allowed.
  void make(int step);

  Phase phase() const { return phase_; }
  // Returns the position after the phases that are complete. The mover has not changed yet.
  const Position& position() const { return position_; }
  // While a take is chosen, these return the pieces that will go, and those that still may.
  Bitboard certain() const { return certain_; }
  Bitboard optional() const { return optional_; }
  // The turn must be whole.
  Turn turn() const { return turn_; }

 private:
  void begin_take(Phase phase);
  void narrow_takes();
  void list_pushes();
  bool wins_at_once(const Position& position) const;

  Rules rules_;
  Position position_;
  Phase phase_ = Phase::kWhole;
  Turn turn_;
  TakeFinder finder_;
  std::vector<Bitboard> takes_;  // the ways to end this take that agree with the steps so far
  Bitboard certain_ = 0;
  Bitboard optional_ = 0;
  std::array<std::optional<Push>, kActionCount> pushes_;  // by action
};

}  // namespace gipfel
