#include "core/text/turn_text.h"

#include "base/error.h"
#include "base/text.h"
#include "core/potentials/moves.h"
#include "core/potentials/stack_rows.h"
#include "core/text/board_text.h"

namespace gipfel {
namespace {

std::string mark_of(PieceType type) {
  if (is_loaded(type)) return {kPotentialNames[potential_of(type)].front()};
  return type == PieceType::kGipf ? "G" : "";
}

// Before the move, this returns only the takes after which the turn can be finished.
std::vector<Take> next_takes(const Rules& rules, const StackPosition& position, bool has_moved) {
  StackTakeFinder finder;
  std::vector<Take> endings;
  for (const Take taken : finder.find(rules, position)) {
    StackPosition after = position;
    take(after, taken);
    if (has_moved || rules.is_beaten(after, opponent(after.mover)) || can_move(after))
      endings.push_back(taken);
  }
  return endings;
}

std::vector<Step> next_steps(const StackPosition& position, bool has_moved) {
  std::vector<Step> steps = legal_steps(position);
  std::erase_if(steps, [&](Step step) {
    if (has_moved || !step.is_extra()) return false;
    StackPosition after = position;
    make_step(after, step);
    return !can_move(after);
  });
  return steps;
}

}  // namespace

std::string take_text(const StackPosition& position, Take taken) {
  std::string text;
  for_each_taken(position, taken, [&](Spot spot, Piece piece) {
    text += text.empty() ? 'x' : ',';
    text.append(mark_of(piece.type)).append(spot_text(spot));
    if (piece.colour != position.mover) text += '*';
  });
  return text;
}

std::string step_text(const StackPosition& position, Step step, Dots dots) {
  if (step.is_use())
    return spot_text(step.from()) + (step.with_gipf() ? ">G" : ">") + spot_text(step.to());
  if (!step.is_push()) return "+0";
  const LineShift line_shift(step.push(), position.occupied());
  std::string text = step.is_extra() ? "+" : mark_of(step.type());
  if (line_shift.chain() != 0 || dots == Dots::kAlways)
    text += coordinates_text(dot_of(step.push())) + '-';
  return text + spot_text(line_shift.landing());
}

std::string turn_text(StackPosition position, const StackTurn& turn, Dots dots) {
  std::string text = take_text(position, turn.before);
  take(position, turn.before);
  for (const Step step : turn.steps()) {
    text.append(text.empty() ? "" : ";").append(step_text(position, step, dots));
    make_step(position, step);
  }
  if (!turn.after.empty()) text.append(";").append(take_text(position, turn.after));
  return text;
}

TurnSoFar continue_turn(const Rules& rules, StackPosition position, std::string_view text) {
  if (winner(rules, position)) throw Error("the game is over");
  const auto parts = text.empty() ? std::vector<std::string_view>() : split(text, ';');
  bool has_moved = false;
  bool is_whole = false;
  for (size_t i = 0;; ++i) {
    const bool takes = i == 0 || (has_moved && !earns_extra_push(position));
    const auto endings =
        takes && !is_whole ? next_takes(rules, position, has_moved) : std::vector<Take>();
    const auto steps = takes || is_whole ? std::vector<Step>() : next_steps(position, has_moved);
    std::vector<std::string> next;
    next.reserve(endings.size() + steps.size());
    for (const Take taken : endings)
      next.push_back(taken.empty() ? "x" : take_text(position, taken));
    for (const Step step : steps) next.push_back(step_text(position, step, Dots::kAlways));
    if (i == parts.size()) return {position, next};

    const size_t chosen = std::ranges::find(next, parts[i]) - next.begin();
    if (chosen == next.size()) throw Error("{} cannot come next", in_quotes(parts[i]));
    if (takes) {
      take(position, endings[chosen]);
      is_whole = has_moved || rules.is_beaten(position, opponent(position.mover));
    } else {
      make_step(position, steps[chosen]);
      has_moved |= !steps[chosen].is_extra();
    }
  }
}

}  // namespace gipfel
