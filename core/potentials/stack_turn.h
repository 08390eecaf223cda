#pragma once

#include <algorithm>

#include "core/potentials/stack_position.h"
#include "core/turn.h"

namespace gipfel {

// A take is all that one taking step removes.
struct Take {
  Bitboard spots = 0;  // the spots whose top piece is removed
  // This has a bit for each covered piece that is removed too, in the order of covered() at the
  // step's start.
  uint32_t beneath = 0;

  bool empty() const { return spots == 0; }
  // Returns this take with one more piece from each spot of `more`. `start` is the position at the
  // step's start.
  Take deeper(const StackPosition& start, Bitboard more) const;
  bool operator==(const Take&) const = default;
};

// Calls `visit(spot, piece)` for each piece taken, by spot, and within a stack from the top down.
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

// A step is a move or an extra push, in 16 bits.
class Step {
 public:
  // An extra push brings in a piece of this type.
  static constexpr PieceType kExtraType = used_type(Potential::kTamsk);

  Step() = default;
  explicit constexpr Step(uint16_t code) : code_(code) {}
  static constexpr Step pushing(Push push, PieceType type) {
    return {kPush, static_cast<int>(push), static_cast<int>(type)};
  }
  // `with_gipf` is for a PÜNCT potential that covers a GIPF piece.
  static constexpr Step using_potential(Spot from, Spot to, bool with_gipf) {
    return {with_gipf ? kUseWithGipf : kUse, static_cast<int>(from), static_cast<int>(to)};
  }
  static constexpr Step declining() { return {kDecline, 0, 0}; }

  constexpr uint16_t code() const { return code_; }
  constexpr bool is_push() const { return form() == kPush; }
  constexpr bool is_use() const { return form() == kUse || form() == kUseWithGipf; }
  // Returns whether this is an extra push, whether made or declined.
  constexpr bool is_extra() const {
    return form() == kDecline || (is_push() && type() == kExtraType);
  }

  constexpr Push push() const { return static_cast<Push>(code_ % 64); }
  constexpr PieceType type() const { return static_cast<PieceType>(code_ / 64 % 64); }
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

// This is a whole turn with potentials. A turn that wins by its first take has no steps.
struct StackTurn {
  // A turn has at most its move, and an extra push for each TAMSK potential.
  static constexpr size_t kMostSteps = 1 + kMaxPotentials;

  Take before;
  Take after;
  std::array<Step, kMostSteps> all_steps{};
  uint8_t step_count = 0;

  std::span<const Step> steps() const { return {all_steps.data(), step_count}; }
  void add(Step step) { all_steps[step_count++] = step; }
  bool takes() const { return !before.empty() || !after.empty(); }
  // Returns the turn's move, or Step() if it has none.
  Step move() const {
    const auto all = steps();
    const auto found = std::ranges::find_if_not(all, &Step::is_extra);
    return found == all.end() ? Step() : *found;
  }
  bool enters_gipf() const { return move().is_push() && move().type() == PieceType::kGipf; }

  bool operator==(const StackTurn&) const = default;
};

// These convert a turn without potentials between Turn and StackTurn.
StackTurn stack_turn(Turn turn);
inline StackTurn stack_turn(StackTurn turn) { return turn; }
Turn plain_turn(const StackTurn& turn);

// These functions make the parts of a turn. None checks the rules, and only play() changes the
// mover.
void take(StackPosition& position, Take taken);
void make_step(StackPosition& position, Step step);
StackPosition play(StackPosition position, const StackTurn& turn);

}  // namespace gipfel
