#pragma once

#include <istream>
#include <optional>
#include <ostream>

#include "base/files.h"
#include "core/rules.h"
#include "search/registry/searchers.h"

namespace gipfel {

struct PlayOptions {
  Rules rules;
  Colour human = Colour::kWhite;
  // This is a model's file or run folder. By default the shipped model plays, or classic if that is
  // missing.
  std::optional<Path> model;
  size_t player = 0;  // an index into Searchers
  SearchLimits limits{.simulations = 100'000};
  uint64_t seed = 0;
  // The game is written here after every turn. An unfinished record that is there already is
  // resumed, with its own rules and sides. Any other file is refused.
  std::optional<Path> record;
  bool colour = false;  // ANSI colour and Unicode

  void choose_classic(int depth) {
    player = Searchers::index_of("classic");
    limits = {.depth = depth};
  }
};

// Plays one game between a person and the computer, until its end, `quit` or the end of the input.
void play_in_terminal(const PlayOptions& options, std::istream& input, std::ostream& output);

}  // namespace gipfel
