#include "arena/pairs.h"

#include <fmt/format.h>

namespace gipfel {

void PairSettings::declare(Schema& schema) {
  declare_seed(schema, seed);
  declare_rules_mix(schema, rules);
  schema.number("opening_turns", opening_turns, {0, 20},
                "Each pair of games starts with the same random turns.");
  schema.number("max_turns", max_turns, {21, 10'000}, "A game that lasts this long is unfinished.");
  schema.number(
      "max_faults", max_faults, {0, 1e6},
      "The run stops with an error after more crashes, hangs and illegal turns than this.");
}

void run_pairs(const RunContext& run, const PairSettings& settings,
               std::span<const Contender> contenders, const PairSeries& series) {
  if (series.first >= series.end) return;
  const auto plan = [&](uint64_t game) {
    const Seating seating =
        series.seat ? series.seat(game / 2) : Seating{{&contenders[0], &contenders[1]}, game / 2};
    Random opening(derive_seed(derive_seed(settings.seed, 0), seating.opening));
    return GamePlan{.rules = settings.rules.draw(opening),
                    .sides = {{seating.players[game % 2], seating.players[1 - game % 2]}},
                    .seed = derive_seed(derive_seed(settings.seed, 1), game),
                    .opening_seed = opening.next(),
                    .opening_turns = settings.opening_turns,
                    .max_turns = settings.max_turns};
  };
  PlayedPair pair;
  const auto finish = [&](PlayedGame&& played) {
    const bool is_second = played.index % 2 == 1;
    pair.index = played.index / 2;
    pair.games[is_second ? 1 : 0] = std::move(played);
    return !is_second || series.finish(pair);
  };
  run_games({2 * series.first, 2 * (series.end - series.first),
             std::min(games_in_flight_for(contenders), series.most_in_flight), true, plan, finish,
             [&] { return run.stop.load(); }, run.is_cluster_busy ? nullptr : run.cluster,
             run.parallel});
}

int games_in_flight_for(std::span<const Contender> contenders) {
  int most = 1;
  for (const Contender& contender : contenders) {
    if (contender.needs_whole_thread) return 1;
    most = std::max(most, contender.games_in_flight());
  }
  return most;
}

}  // namespace gipfel
