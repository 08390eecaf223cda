#include "arena/pairs.h"

#include <fmt/format.h>

namespace gipfel {

void PairSettings::declare(Schema& schema) {
  declare_seed(schema, seed);
  declare_rules_mix(schema, rules);
  openings.declare(schema);
  schema.number("opening_turns", opening_turns, {0, 20},
                "Each pair of games starts with the same random turns, after any opening.");
  schema.number("max_turns", max_turns, {21, 10'000}, "A game that lasts this long is unfinished.");
  schema.number(
      "max_faults", max_faults, {0, 1e6},
      "The run stops with an error after more crashes, hangs and illegal turns than this.");
  schema.check([this] {
    for (const WeightedRules& entry : rules.entries) openings.check(entry.rules);
  });
}

void PairSettings::derive_defaults(const GivenKeys& given) {
  if (!openings.empty() && !given.has("opening_turns")) opening_turns = 0;
}

void PairSettings::warn_of_few_openings(RunContext& run, uint64_t needed) const {
  if (opening_turns > 0) return;
  for (const WeightedRules& entry : rules.entries) {
    if (const std::string warning = openings.shortage(entry.rules, needed); !warning.empty())
      run.warn(warning);
  }
}

void run_pairs(const RunContext& run, const PairSettings& settings,
               std::span<const Contender> contenders, const PairSeries& series) {
  if (series.first >= series.end) return;
  const auto plan = [&](uint64_t game) {
    const Seating seating =
        series.seat ? series.seat(game / 2) : Seating{{&contenders[0], &contenders[1]}, game / 2};
    Random opening(derive_seed(derive_seed(settings.seed, 0), seating.opening));
    const Rules& rules = settings.rules.sample(opening);
    return GamePlan{
        .rules = rules,
        .sides = {{seating.players[game % 2], seating.players[1 - game % 2]}},
        .seed = derive_seed(derive_seed(settings.seed, 1), game),
        .opening_seed = opening.next(),
        .opening = settings.openings.line(rules, derive_seed(settings.seed, 3), seating.opening),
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
  const Workers workers = series.workers.value_or(Workers{run.cluster});
  run_games({2 * series.first, 2 * (series.end - series.first),
             std::min(games_in_flight_for(contenders), series.most_in_flight), true, plan, finish,
             [&] { return run.stop.load(); }, workers.cluster, workers.parallel});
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
