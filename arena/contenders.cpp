#include "arena/contenders.h"

#include <algorithm>

#include "arena/bot.h"
#include "arena/outside_engines.h"
#include "core/text/rules_text.h"
#include "models/any_model.h"
#include "search/classic/classic.h"
#include "search/clocked_player.h"
#include "search/mcts/puct.h"
#include "search/random_player.h"
#include "search/searcher_player.h"
#include "selfplay/cluster.h"

namespace gipfel {
namespace {

constexpr double kMostTimeShare = 1.25;
constexpr double kSecondsToReply = 0.002;

std::shared_ptr<const Evaluator> players_evaluator(const PlayerSettings& player, Cluster* cluster) {
  const bool is_loaded = player.network && player.network->name() == player.model;
  const auto network = is_loaded ? player.network : std::make_shared<const AnyModel>(player.model);
  auto evaluator = network->evaluator(player.inference, player.device);
  if (cluster != nullptr)
    cluster->share(evaluator, network->bytes(player.inference, player.device));
  return evaluator;
}

}  // namespace

std::shared_ptr<const Evaluator> make_shared_evaluator(const Model& model, Inference inference,
                                                       Device device, Storage storage,
                                                       Cluster* cluster) {
  auto evaluator = make_evaluator(model, inference, device);
  if (cluster != nullptr)
    cluster->share(evaluator, network_bytes(model, inference, device, storage));
  return evaluator;
}

Contender make_search_contender(const PlayerSettings& settings,
                                std::shared_ptr<const Evaluator> evaluator, const StopFlag* stop) {
  const auto make_player = [settings, evaluator,
                            stop]<GameType G>(G) -> std::unique_ptr<Player<G>> {
    // `mcts` has its own players, which hand their leaves to the runner to be batched. `classic`
    // has one that breaks ties with the game's random numbers, as in all stored matches.
    if (settings.type == PlayerType::kClassic)
      return std::make_unique<ClassicPlayer<G>>(settings.depth, stop);
    if (settings.type != PlayerType::kMcts) {
      return make_player_on<G, SearcherPlayer<G>>(settings.clock, settings.make_searcher(),
                                                  SearchRequest{settings, evaluator.get()}, stop);
    }
    if (settings.search == SearchType::kGumbel)
      return std::make_unique<GumbelPlayer<G>>(settings.gumbel, settings.simulations);
    return make_player_on<G, PuctPlayer<G>>(settings.clock, settings.searchers.get<MctsSettings>(),
                                            settings);
  };
  const bool needs_whole_thread =
      settings.is_timed() || (evaluator && settings.type != PlayerType::kMcts);
  return {make_player, std::move(evaluator), needs_whole_thread,
          settings_writer("player", settings)};
}

Contender make_contender(const PlayerSettings& settings, const StopFlag& stop, Cluster* cluster) {
  if (settings.is_searcher()) {
    return make_search_contender(
        settings, settings.uses_network() ? players_evaluator(settings, cluster) : nullptr, &stop);
  }
  if (settings.type == PlayerType::kUgi) return outside_contender(settings, stop);
  if (settings.type == PlayerType::kBot) return bot_contender(settings.bot);
  return {[]<GameType G>(G) { return std::make_unique<RandomPlayer<G>>(); }, nullptr, false,
          settings_writer("player", settings)};
}

std::vector<Contender> make_contenders(const RunContext& run,
                                       const std::vector<PlayerSettings>& players) {
  std::vector<Contender> contenders;
  contenders.reserve(players.size());
  for (const PlayerSettings& player : players)
    contenders.push_back(make_contender(player, run.stop, run.cluster));
  return contenders;
}

bool has_learned(const PlayerSettings& player, const Rules& rules) {
  return !player.learned_rules || has_learned(player.model, *player.learned_rules, rules);
}

void check_sees_rules(const PlayerSettings& player, const Rules& rules) {
  if (!player.uses_network() || player.sees_potentials || !rules.has_potentials()) return;
  throw Error(
      "the model {} has no inputs for potentials, so it cannot play the rules {}; use the model "
      "`default`, or train this one on those rules with start_from",
      player.model, in_quotes(rules_text(rules)));
}

void check_players(RunContext& run, const std::vector<PlayerSettings>& players, const RulesMix& mix,
                   bool has_results) {
  check_outside_engines(run, players, mix, has_results);
  for (const PlayerSettings& player : players) {
    if (player.uses_network()) expect_same_potentials_model(run, player.model, mix);
    for (const WeightedRules& entry : mix.entries) {
      check_sees_rules(player, entry.rules);
      if (!has_learned(player, entry.rules))
        run.warn(fmt::format("the model {} has not learned the rules {}", player.model,
                             in_quotes(rules_text(entry.rules.without_pie()))));
    }
  }
}

bool overruns(const PlayerSettings& player, double seconds_per_turn) {
  return player.seconds > 0 && seconds_per_turn > kMostTimeShare * player.seconds + kSecondsToReply;
}

void warn_of_overrun(RunContext& run, const PlayerSettings& player, double seconds_per_turn) {
  if (!overruns(player, seconds_per_turn)) return;
  run.warn(fmt::format(
      "{} takes longer than its {} a turn, so its results do not show its strength at that time",
      player.description(), duration_text(player.seconds)));
}

void note_provenance_after(RunContext& run, const std::vector<PlayerSettings>& players,
                           uint64_t games) {
  run.note_provenance(
      Provenance::current(std::ranges::any_of(players, &PlayerSettings::is_searcher)),
      fmt::format("after game {}", games));
}

uint32_t models_checksum(const std::vector<PlayerSettings>& players) {
  uint32_t checksum = 0;
  for (const PlayerSettings& player : players) {
    checksum = 31 * checksum + 1;
    if (player.uses_network()) checksum += network_checksum(player.model);
    if (player.type == PlayerType::kBot) checksum += NamedBot::find(player.bot).checksum;
  }
  return checksum;
}

void expect_same_potentials_model(RunContext& run, const std::string& model, const RulesMix& mix) {
  if (is_default_model(model) &&
      std::ranges::any_of(mix.entries, &Rules::has_potentials, &WeightedRules::rules))
    run.expect_unchanged(kShippedPotentialsName, network_checksum(default_model_path(true)));
}

void expect_same_model(RunContext& run, const std::string& model, const RulesMix& mix) {
  run.expect_unchanged(input_name(model), network_checksum(model));
  expect_same_potentials_model(run, model, mix);
}

}  // namespace gipfel
