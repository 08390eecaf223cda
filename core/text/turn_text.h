#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/potentials/stack_turn.h"
#include "core/rules.h"

// The notation with potentials includes the base game's, so these functions serve both games, in
// the types with potentials.
namespace gipfel {

// The notation leaves the dot out when the piece enters on an empty spot.
enum class Dots : uint8_t { kWhereNeeded, kAlways };

// These write the parts of a turn. Each takes the position in which its part is made.
std::string take_text(const StackPosition& position, Take taken);
std::string step_text(const StackPosition& position, Step step, Dots dots);

// Returns the official notation of a legal turn, such as `xe7,e8;c7-e7`.
std::string turn_text(StackPosition position, const StackTurn& turn,
                      Dots dots = Dots::kWhereNeeded);
inline std::string turn_text(const Position& position, Turn turn, Dots dots = Dots::kWhereNeeded) {
  return turn_text(position, stack_turn(turn), dots);
}

// Returns the notation of turns that follow each other from `position`.
std::vector<std::string> turn_texts(auto position, const auto& turns) {
  std::vector<std::string> texts;
  texts.reserve(turns.size());
  for (const auto& turn : turns) {
    texts.push_back(turn_text(position, turn));
    position = play(position, turn);
  }
  return texts;
}

// People and game records may leave out a take that offers no choice, or name only the pieces that
// they chose to take. The engine protocol may not.
enum class ForcedTakes : uint8_t { kMustBeWritten, kMayBeLeftOut };

inline constexpr size_t kMaxTurnTextLength = 512;

// Returns the legal turn that `text` spells, in either letter case. For any other text it throws an
// Error that says why the turn is illegal, or lists the choices if it is ambiguous.
StackTurn parse_turn(const Rules& rules, const StackPosition& position, std::string_view text,
                     ForcedTakes forced = ForcedTakes::kMustBeWritten);
inline Turn parse_turn(const Rules& rules, const Position& position, std::string_view text,
                       ForcedTakes forced = ForcedTakes::kMustBeWritten) {
  return plain_turn(parse_turn(rules, StackPosition(position), text, forced));
}
// Parses turns that each start from `position`. Throws an Error if there are none.
std::vector<StackTurn> parse_alternatives(const Rules& rules, const StackPosition& position,
                                          std::span<const std::string_view> texts,
                                          ForcedTakes forced);

// Returns the turns that a person can mean by `text`, which may leave out forced takes: one turn,
// or several that differ in what they take. If there are none, it throws parse_turn's Error.
std::vector<StackTurn> turn_choices(const Rules& rules, const StackPosition& position,
                                    std::string_view text);

// This is a turn that a user interface builds up part by part.
struct TurnSoFar {
  StackPosition position;  // The mover has not changed yet.
  // These parts can come next, written with their dots: the takes, where `x` takes nothing, or else
  // the steps.
  std::vector<std::string> next;  // empty once the turn is whole
};
// `text` holds the parts so far with `;` between them, and may be empty. It starts with a take, and
// ends with one unless the first take wins.
TurnSoFar continue_turn(const Rules& rules, StackPosition position, std::string_view text);

}  // namespace gipfel
