#pragma once

#include <istream>
#include <optional>
#include <ostream>

#include "base/files.h"
#include "core/rules.h"
#include "search/level.h"

namespace gipfel {

struct PlayOptions {
  Rules rules;
  Colour human = Colour::kWhite;
  // As model_path takes it. If empty, the shipped model, or classic at depth 3 without one.
  std::optional<Path> model;
  int64_t simulations = 100'000;
  int level = kFullStrength;
  int elo = 0;
  int classic_depth = 0;  // Above 0, classic plays at that depth instead of a model.
  uint64_t seed = 0;
  // Written after every turn. An unfinished record that is there already is resumed, with its own
  // rules and sides; any other file is refused.
  std::optional<Path> record;
  bool colour = false;  // ANSI colour and Unicode
};

// One game between a person and the computer, until its end, `quit` or the end of the input.
void play_in_terminal(const PlayOptions& options, std::istream& input, std::ostream& output);

}  // namespace gipfel
