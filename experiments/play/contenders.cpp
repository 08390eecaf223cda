#include "experiments/play/contenders.h"

#include <algorithm>

#include "base/crc32c.h"
#include "core/rules_text.h"
#include "experiments/cluster/shared_network.h"
#include "models/default_model.h"
#include "search/classic.h"
#include "search/clocked_player.h"
#include "search/outside/outside_engine.h"
#include "search/random_player.h"

namespace gipfel {
namespace {

Contender outside_contender(const PlayerSettings& settings, const StopFlag& stop) {
  OutsideEngineSettings outside;
  outside.command = settings.command;
  for (const Value& option : settings.options.items)
    outside.options.emplace_back(option.key, option.text);
  outside.nodes = settings.simulations;
  outside.depth = settings.depth;
  outside.seconds = settings.seconds;
  outside.timeout = settings.timeout;
  const auto engine = std::make_shared<OutsideEngine>(outside, &stop);
  with_place(settings.label(), [&] { engine->probe(); });
  return {[engine] { return engine->make_player(); }, nullptr, true,
          settings_writer("player", settings)};
}

bool uses_shipped_model(const PlayerSettings& player) {
  return player.type == PlayerType::kMcts && player.model == "default";
}

}  // namespace

Contender make_mcts_contender(const PlayerSettings& settings,
                              std::shared_ptr<const Evaluator> evaluator) {
  const auto make_player = [settings]() -> std::unique_ptr<Player> {
    if (settings.search == SearchType::kGumbel) {
      return std::make_unique<GumbelPlayer>(settings.gumbel, settings.simulations);
    }
    const SearchLimits limits{
        .simulations = settings.simulations, .seconds = settings.seconds, .level = settings.level};
    if (settings.clock.remaining > 0)
      return std::make_unique<ClockedPlayer>(settings.puct, limits, settings.clock);
    return std::make_unique<PuctPlayer>(settings.puct, limits);
  };
  return {make_player, std::move(evaluator), settings.is_timed(),
          settings_writer("player", settings)};
}

Contender make_contender(const PlayerSettings& settings, const StopFlag& stop) {
  switch (settings.type) {
    case PlayerType::kMcts:
      return make_mcts_contender(
          settings, make_shared_evaluator(load_model(model_path(settings.model)),
                                          settings.inference, settings.device, Storage::kFloat));
    case PlayerType::kClassic:
      return {
          [depth = settings.depth, &stop] { return std::make_unique<ClassicPlayer>(depth, &stop); },
          nullptr, false, settings_writer("player", settings)};
    case PlayerType::kUgi:
      return outside_contender(settings, stop);
    case PlayerType::kRandom:
      break;
  }
  return {[] { return std::make_unique<RandomPlayer>(); }, nullptr, false,
          settings_writer("player", settings)};
}

bool has_learned(const PlayerSettings& player, const Rules& rules) {
  return player.type != PlayerType::kMcts ||
         std::ranges::count(player.learned_rules, rules_text(rules)) > 0;
}

void warn_of_unlearned_rules(Run& run, const std::vector<PlayerSettings>& players,
                             const RulesMix& mix) {
  for (const PlayerSettings& player : players) {
    for (const WeightedRules& entry : mix.entries) {
      if (!has_learned(player, entry.rules))
        run.warn(concat("the model ", player.model, " has not learned the rules ",
                        in_quotes(rules_text(entry.rules))));
    }
  }
}

Provenance provenance_of(const std::vector<PlayerSettings>& players) {
  const auto searches = [](const PlayerSettings& player) {
    return player.type == PlayerType::kMcts || player.type == PlayerType::kClassic;
  };
  return Provenance::current(std::ranges::any_of(players, searches),
                             std::ranges::any_of(players, uses_shipped_model));
}

uint32_t models_checksum(const std::vector<PlayerSettings>& players) {
  uint32_t checksum = 0;
  for (const PlayerSettings& player : players) {
    checksum = 31 * checksum + 1;
    if (player.type != PlayerType::kMcts) continue;
    // Every shipped model counts as the first, which the checksums of 0.1.0 hold.
    checksum += uses_shipped_model(player)
                    ? kFirstShippedModel
                    : crc32c(read_file(model_path(player.model), kMaxTensorFileBytes));
  }
  return checksum;
}

void check_models_unchanged(uint32_t saved, uint32_t now) {
  if (saved == now) return;
  throw Error(
      "the players' model files have changed since this run began; start a new run with --out");
}

}  // namespace gipfel
