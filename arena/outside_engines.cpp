#include "arena/outside_engines.h"

#include "arena/ugi/outside_engine.h"
#include "core/text/rules_text.h"

namespace gipfel {
namespace {

OutsideEngineSettings engine_settings(const PlayerSettings& player) {
  OutsideEngineSettings settings;
  settings.command = player.command;
  for (const Value& option : player.options.items)
    settings.options.emplace_back(option.key, option.text);
  settings.limits = static_cast<const SearchLimits&>(player);
  settings.timeout = player.timeout;
  return settings;
}

EngineInfo probe_engine(const PlayerSettings& player, const StopFlag* stop) {
  return with_place(player.label(),
                    [&] { return OutsideEngine(engine_settings(player), stop).probe(); });
}

// A position's text holds the reserves, the layout and the GIPF entries, but no other rule.
void check_rules(const PlayerSettings& player, const EngineInfo& info, const Rules& rules,
                 const Warn& warn) {
  if (rules == Rules{} || info.rules_value(rules)) return;
  const std::string cause =
      fmt::format("{} cannot be told the rules {}{}", player.label(), in_quotes(rules_text(rules)),
                  info.has_rules_option ? ", as its Rules option has no such choice"
                                        : ", as it has no Rules option");
  if (rules.has_potentials()) throw Error("{}, so it cannot play with potentials", cause);
  if (!rules.plays_like(Rules{})) throw Error("{}, and a position does not show them", cause);
  warn(cause + ". It gets only the positions");
}

EngineFingerprint fingerprint_of(const PlayerSettings& player, const EngineInfo& info) {
  EngineFingerprint fingerprint(info.id, player.program);
  for (const std::string& word : std::span(player.command).subspan(1)) fingerprint.add_input(word);
  for (const Value& option : player.options.items) fingerprint.add_input(option.text);
  return fingerprint;
}

}  // namespace

Contender outside_contender(const PlayerSettings& settings, const StopFlag& stop) {
  const auto engine = std::make_shared<OutsideEngine>(engine_settings(settings), &stop);
  with_place(settings.label(), [&] { engine->probe(); });
  return {[engine]<GameType G>(G) { return engine->make_player<G>(); }, nullptr, true,
          settings_writer("player", settings)};
}

void check_outside_engine(const PlayerSettings& player, const Rules& rules, const Warn& warn) {
  check_rules(player, probe_engine(player, nullptr), rules.without_pie(), warn);
}

void check_outside_engines(RunContext& run, const std::vector<PlayerSettings>& players,
                           const RulesMix& mix, bool has_results) {
  std::map<std::string, EngineFingerprint> engines;
  for (const PlayerSettings& player : players) {
    if (player.type != PlayerType::kUgi) continue;
    if (player.simulations > 0 && player.depth > 0)
      run.warn(player.label() + " is sent one limit, its simulations, and not its depth");
    if (mix.has_pie()) run.expect_unchanged(kEnginesSwapName, 1);
    const EngineInfo info = probe_engine(player, &run.stop);
    for (const WeightedRules& entry : mix.entries)
      check_rules(player, info, entry.rules.without_pie(), run.warner());

    const std::string key =
        fmt::format("{} {}", join(player.command, " "), plain_text(player.options));
    EngineFingerprint& now = engines[key] = fingerprint_of(player, info);
    if (!has_results || !run.engines.contains(key)) continue;
    if (const auto change = now.follow(run.engines.at(key))) {
      throw Error(
          "the outside engine {} has changed since this run began: {}; start a new run with --out",
          player.label(), *change);
    }
  }
  run.engines = std::move(engines);
}

}  // namespace gipfel
