#pragma once

#include "base/settings.h"
#include "base/text.h"
#include "search/mcts/puct.h"

namespace gipfel {

// Those of one search, as the library and the packages set them: by name, from text.
struct SearchSettings {
  SearchLimits limits{.simulations = 1600};
  int64_t seed = 0;
  int threads = 1;
  PuctSettings puct;

  void declare(Schema& schema) {
    schema.number("simulations", limits.simulations, {0, 1e9}, "");
    schema.duration("time", limits.seconds, {0, 86400}, "");
    schema.number("level", limits.level, {1, kFullStrength}, "");
    declare_elo(schema, limits.elo);
    schema.flag("tries_every_turn", limits.tries_every_turn, "");
    schema.number("seed", seed, {0, 1e18}, "");
    schema.number("threads", threads, {1, 64}, "");
    puct.declare(schema);
  }

  // An Error changes nothing.
  void set(const std::string& name, const std::string& value) {
    SearchSettings changed = *this;
    with_place(printable(name), [&] {
      const Schema schema(changed);
      schema.at(to_lower(name)).read(Value::scalar(value));
      schema.read(Value::map());  // for the checks
    });
    *this = changed;
  }
};

}  // namespace gipfel
