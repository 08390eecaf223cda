#pragma once

#include <algorithm>

#include "core/potentials/stack_position.h"
#include "core/turn.h"

namespace gipfel {

// All that one taking step removes.
struct Take {
  Bitboard spots = 0;    // whose top piece goes
  uint32_t beneath = 0;  // a bit for each piece that goes too, of covered() at the step's start

  bool empty() const { return spots == 0; }
  // With one more piece from each of those spots. `start` is the position at the step's start.
  Take deeper(const StackPosition& start, Bitboard more) const;
  bool operator==(const Take&) const = default;
};

// Calls `visit(spot, piece)` by spot, and in each stack from the top down.
template <typename Visit>
void for_each_taken(const StackPosition& start, Take taken, const Visit& visit) {
  for_each_spot(taken.spots & start.occupied(), [&](Spot spot) {
    visit(spot, start.top(spot));
    for (uint32_t i = 0; taken.beneath != 0 && i < start.covered().size(); ++i) {
      if (start.covered()[i].spot == spot && ((taken.beneath >> i) & 1) != 0)
        visit(spot, start.covered()[i].piece);
    }
  });
}

// A move or an extra push, in 16 bits.
class Step {
 public:
  // That of the piece that an extra push brings in.
  static constexpr Sort kExtraSort = used_sort(Potential::kTamsk);

  Step() = default;
  explicit constexpr Step(uint16_t code) : code_(code) {}
  static constexpr Step pushing(Push push, Sort sort) {
    return {kPush, static_cast<int>(push), static_cast<int>(sort)};
  }
  // `with_gipf` is for a PÜNCT potential that covers a GIPF piece.
  static constexpr Step using_potential(Spot from, Spot to, bool with_gipf) {
    return {with_gipf ? kUseWithGipf : kUse, static_cast<int>(from), static_cast<int>(to)};
  }
  static constexpr Step declining() { return {kDecline, 0, 0}; }

  constexpr uint16_t code() const { return code_; }
  constexpr bool is_push() const { return form() == kPush; }
  constexpr bool is_use() const { return form() == kUse || form() == kUseWithGipf; }
  // Made or declined.
  constexpr bool is_extra() const {
    return form() == kDecline || (is_push() && sort() == kExtraSort);
  }

  constexpr Push push() const { return static_cast<Push>(code_ % 64); }
  constexpr Sort sort() const { return static_cast<Sort>(code_ / 64 % 64); }
  constexpr Spot from() const { return static_cast<Spot>(code_ % 64); }
  constexpr Spot to() const { return static_cast<Spot>(code_ / 64 % 64); }
  constexpr bool with_gipf() const { return form() == kUseWithGipf; }

  bool operator==(const Step&) const = default;

 private:
  enum Form : uint8_t { kNone, kPush, kUse, kUseWithGipf, kDecline };

  constexpr Step(Form form, int first, int second)
      : code_(static_cast<uint16_t>(first + 64 * (second + 64 * form))) {}
  constexpr int form() const { return code_ / (64 * 64); }

  uint16_t code_ = 0;
};

// A whole turn with potentials. One that wins at step 1 has no steps.
struct StackTurn {
  // The move, and an extra push for each TAMSK potential.
  static constexpr size_t kMostSteps = 1 + kMaxPotentials;

  Take before;
  Take after;
  std::array<Step, kMostSteps> all_steps{};
  uint8_t step_count = 0;

  std::span<const Step> steps() const { return {all_steps.data(), step_count}; }
  void add(Step step) { all_steps[step_count++] = step; }
  bool takes() const { return !before.empty() || !after.empty(); }
  // Step() if there is none.
  Step move() const {
    const auto all = steps();
    const auto found = std::ranges::find_if_not(all, &Step::is_extra);
    return found == all.end() ? Step() : *found;
  }
  bool enters_gipf() const { return move().is_push() && move().sort() == Sort::kGipf; }

  bool operator==(const StackTurn&) const = default;
};

// A turn without potentials, in the one form and in the other.
StackTurn stack_turn(Turn turn);
inline StackTurn stack_turn(StackTurn turn) { return turn; }
Turn plain_turn(const StackTurn& turn);

// As for a Position, none of these checks the rules, and only play() changes the mover.
void take(StackPosition& position, Take taken);
void make_step(StackPosition& position, Step step);
StackPosition play(StackPosition position, const StackTurn& turn);

}  // namespace gipfel
