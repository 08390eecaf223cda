#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "search/registry/searchers.h"

namespace gipfel {

// Each setting is a UGI option, named in CamelCase: `move_overhead` is `MoveOverhead`.
struct EngineOptions {
  Rules rules;
  std::string model;  // empty for the shipped model
  size_t player = 0;  // an index into Searchers
  int level = kFullStrength;
  int elo = 0;
  int multi_pv = 1;
  bool ponder = false;
  int max_turns = 400;
  int threads = 1;
  int move_overhead = 30;
  int seed = 0;
  Searchers searchers;

  void declare(Schema& schema);
};

// Returns the `option` lines of the reply to `ugi`, with these values as the defaults.
std::vector<std::string> option_lines(EngineOptions options);

// Applies `name N value V`, which is what follows `setoption`. Returns the setting's key.
std::string set_option(EngineOptions& options, std::string_view arguments);

}  // namespace gipfel
