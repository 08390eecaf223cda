#pragma once

#include <random>

#include "base/settings.h"
#include "base/text.h"
#include "search/analysis/game_analysis.h"
#include "search/registry/searchers.h"

namespace gipfel {

// These are the settings of one search, which the C library and the packages set by name, from
// text.
struct SearchSettings {
  static constexpr int64_t kUnset = -1;

  size_t player = 0;  // an index into Searchers
  SearchLimits limits{.simulations = kUnset};
  int64_t usual_simulations = 1600;  // This is the limit only while no other is set.
  int64_t seed = kUnset;
  int threads = 1;
  Searchers searchers;

  static SearchSettings for_analysis() {
    SearchSettings settings;
    settings.usual_simulations = kAnalysisLimits.simulations;
    settings.limits.tries_every_turn = kAnalysisLimits.tries_every_turn;
    return settings;
  }

  void declare(Schema& schema) {
    schema.choice("player", player, Searchers::names(), "");
    schema.number("depth", limits.depth, {0, 1000}, "");
    schema.number("simulations", limits.simulations, {0, 1e9}, "");
    schema.duration("time", limits.seconds, {0, 86400}, "");
    schema.number("level", limits.level, {1, kFullStrength}, "");
    declare_elo(schema, limits.elo);
    schema.flag("tries_every_turn", limits.tries_every_turn, "");
    schema.number("seed", seed, {0, 1e18}, "");
    schema.number("threads", threads, {1, 64}, "");
    searchers.declare(schema);
  }

  SearchRequest request(const Evaluator& evaluator) const {
    SearchRequest made{limits, &evaluator, seed == kUnset ? 0 : static_cast<uint64_t>(seed),
                       threads};
    if (limits.simulations == kUnset)
      made.limits.simulations = limits.seconds > 0 || limits.depth > 0 ? 0 : usual_simulations;
    // A level that always had one seed would play one game over and over.
    if (seed == kUnset && (limits.level < kFullStrength || limits.elo > 0))
      made.seed = std::random_device()();
    return made;
  }

  // If this throws an Error, the settings stay as they were.
  void set(const std::string& name, const std::string& value) {
    SearchSettings changed = *this;
    with_place(printable(name), [&] {
      const Schema schema(changed);
      schema.at(to_lower(name)).read(Value::scalar(value));
      schema.read(Value::map());  // This runs the checks that span several settings.
    });
    *this = changed;
  }
};

}  // namespace gipfel
