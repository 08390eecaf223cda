#pragma once

#include <array>
#include <string>

#include "core/potentials/stack_turn.h"
#include "core/rules.h"

// These functions judge one turn, from the searches before and after it.
namespace gipfel {

struct RatedTurn {
  std::vector<StackTurn> variation;  // It begins with the rated turn.
  double win_chance = 0;             // for the mover
  uint32_t visits = 0;
};

enum class Grade : uint8_t { kSound, kInaccuracy, kMistake, kBlunder };
inline constexpr std::array kVerdictNames{"sound", "inaccuracy", "mistake", "blunder"};
// A turn is an inaccuracy, a mistake or a blunder if it loses this much win chance.
inline constexpr std::array kGradeLosses{0.06, 0.12, 0.25};

struct TurnReview {
  Grade verdict = Grade::kSound;
  double win_chance = 0;  // the mover's, after the turn
  double chance_lost = 0;
  bool is_best = false;  // The turn is the search's choice, or its mirror image.

  // The rest is empty for a sound turn. The explanation has the turn as its subject, as in `lets
  // Black capture a GIPF piece in two turns`. Both lines start from the position before the turn.
  std::string explanation = {};
  std::vector<StackTurn> refutation = {};  // It begins with the turn that was played.
  std::vector<StackTurn> better_line = {};

  const char* verdict_name() const { return kVerdictNames[static_cast<size_t>(verdict)]; }
};

// `best` is the search's choice in `position`, and `reply` its choice after `played`. The reply is
// ignored if `played` ends the game.
TurnReview review_turn(const Rules& rules, const StackPosition& position, const StackTurn& played,
                       const RatedTurn& best, const RatedTurn& reply);

}  // namespace gipfel
