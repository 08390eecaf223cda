#include "selfplay/generator.h"

#include "base/settings.h"

namespace gipfel {

void SelfplaySettings::declare(Schema& schema) {
  schema.number("simulations", simulations, {2, 100'000}, "Simulations in a full search.");
  schema.choice(
      "search", search, {"gumbel", "puct"},
      "`puct` is play's search, and keeps its tree from turn to turn. Training a `line` network "
      "defaults to it, with `gumbel.noise` 0.8, unless `gumbel.considered` is given.");
  schema.section(
      "gumbel", gumbel,
      "The settings of Gumbel search. `puct` uses only `noise`, as the temperature at which "
      "it [samples its turns](training.md#the-teacher).");
  schema.number("full_search_share", full_search_share, {0.01, 1},
                "The share of turns that get a full search and become samples. Below 1, this is "
                "playout-cap randomisation.");
  schema.number("fast_simulations", fast_simulations, {1, 100'000},
                "Simulations on the other turns.");
  schema.number("opening_turns", opening_turns, {0, 40},
                "Each game starts with up to this many random turns.");
  schema.number("max_turns", max_turns, {1, 10'000}, "A game that lasts this long is unfinished.");
  schema.number("games_in_flight", games_in_flight, {0, 4096},
                "Games that each thread plays at once, which on the CPU is the size of its "
                "batches. 0 suits the inference.");
  schema.check([this] {
    if (max_turns <= opening_turns) throw Error("max_turns must be more than opening_turns");
  });
}

Contender selfplay_contender(const SelfplaySettings& settings,
                             std::shared_ptr<const Evaluator> evaluator) {
  return {.make_player = [settings]<GameType G>(G) { return make_teacher<G>(settings); },
          .evaluator = std::move(evaluator),
          .settings = settings_writer("selfplay", settings)};
}

Generator::Generator(const SelfplaySettings& settings, RulesMix rules, uint64_t seed,
                     std::shared_ptr<const Evaluator> evaluator)
    : Generator(settings, std::move(rules), seed,
                selfplay_contender(settings, std::move(evaluator))) {}

Generator::Generator(const SelfplaySettings& settings, RulesMix rules, uint64_t seed,
                     Contender contender)
    : settings_(settings),
      rules_(std::move(rules)),
      seed_(seed),
      contender_(std::move(contender)) {}

int Generator::games_in_flight() const {
  return settings_.games_in_flight > 0 ? settings_.games_in_flight : contender_.games_in_flight();
}

GamePlan Generator::plan(uint64_t index) const {
  Random random(derive_seed(seed_, index));
  return {.rules = rules_.sample(random),
          .sides = {{&contender_, &contender_}},
          .seed = random.next(),
          .opening_seed = random.next(),
          .opening_turns = static_cast<int>(random.below(settings_.opening_turns + 1)),
          .max_turns = settings_.max_turns};
}

GameSeries Generator::series(uint64_t first, uint64_t count, const PlayHooks& hooks) const {
  return {.first = first,
          .count = count,
          .games_in_flight = games_in_flight(),
          .plan = [this](uint64_t index) { return plan(index); },
          .finish = {},
          .should_stop = hooks.should_stop,
          .cluster = hooks.cluster};
}

std::vector<PlayedGame> Generator::play(uint64_t first, uint64_t count,
                                        const PlayHooks& hooks) const {
  std::vector<PlayedGame> games;
  GameSeries all = series(first, count, hooks);
  all.finish = [&](PlayedGame&& played) {
    games.push_back(std::move(played));
    if (hooks.on_game) hooks.on_game(games.back());
    return true;
  };
  run_games(all);
  return games;
}

}  // namespace gipfel
