#pragma once

#include "base/json.h"
#include "core/potentials/any_game.h"

// A suite is a set of fixed positions, each with a deep search's values. docs/formats.md gives the
// layout of its file.
namespace gipfel {

inline constexpr int kSuiteVersion = 1;
inline constexpr auto kSuiteFile = "suite.json";
inline constexpr size_t kMaxSuitePositions = 100'000;

// A position's phase is the third of its game that it comes from.
inline constexpr std::array<std::string_view, 3> kPhases{"opening", "middle", "ending"};

struct LabelledTurn {
  StackTurn turn;
  float value = 0;  // Values are for the position's mover, from -1 to 1.
};

struct SuitePosition {
  StackPosition position;
  size_t phase = 0;
  bool is_from_search = false;           // Otherwise it was played in a game.
  std::vector<LabelledTurn> good_turns;  // The best comes first, and gives the position's value.
  float other_turns = 0;                 // This is the mean value of the turns that are not listed.

  float value() const { return good_turns.front().value; }
};

struct Suite {
  Rules rules;
  std::string labels;  // This says which search made the labels.
  std::vector<SuitePosition> positions;
};

Json suite_json(const Suite& suite);
// Throws an error that names the position at fault.
Suite suite_from_json(const Json& json);

// Returns the file of the suite that ships for those rules, if there is one.
std::optional<Path> shipped_suite(const Rules& rules);
// `name` is an official rule set, a suite's file, or the folder of a `kind: suite` run.
Suite load_suite(const std::string& name);

}  // namespace gipfel
