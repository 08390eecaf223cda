#include "harness/migration.h"

#include <algorithm>
#include <cmath>

#include "arena/contenders.h"
#include "arena/outside_engines.h"
#include "base/checksum.h"
#include "base/numbers.h"
#include "base/overrides.h"
#include "harness/report/summary.h"
#include "harness/run_folder.h"
#include "harness/yaml/yaml.h"
#include "models/any_model.h"
#include "models/default_model.h"
#include "selfplay/rules_mix.h"
#include "stats/fairness.h"

namespace gipfel {
namespace {

// Gives the setting at a dotted path the value that runs had before its key existed.
void add_setting(Value& map, std::string_view path, std::string_view yaml) {
  if (!GivenKeys(map).has(path)) assign(map, path, parse_yaml(yaml, map.place));
}

// Visits each player that config.yaml spells out in full.
void for_each_player(Value& config, const std::function<void(Value&)>& visit) {
  for (Value& item : config.items) {
    if (item.key == "players") std::ranges::for_each(item.items, visit);
    if (item.key == "matches") for_each_player(item, visit);
    if (item.key == "player" || item.key == "black" || item.key == "opponent") visit(item);
  }
}

// Visits each object that has both keys, at any depth.
void for_each_with(Json& json, const char* first, const char* second,
                   const std::function<void(Json&)>& visit) {
  if (json.is_primitive()) return;
  if (json.contains(first) && json.contains(second)) visit(json);
  for (Json& item : json) for_each_with(item, first, second, visit);
}

// Version 1 was written by releases 0.1.0 and 0.2.0. Json::emplace adds only a key that is missing.
namespace version_1 {

constexpr uint64_t kFirstSearchSignature = 16784581;
constexpr uint64_t kSecondSearchSignature = 73622535;
// 0.3.0 plays 0.2.0's games alike, but its signature also covers quick networks.
constexpr uint64_t kThirdSearchSignature = 208642183;
constexpr uint32_t kFirstModelChecksum = 0x0BCE9774;
constexpr uint32_t kFirstPotentialsChecksum = 0x6E015FC8;

void settings(Value& config) {
  for_each_player(config, [](Value& player) {
    if (player.find("puct") == nullptr) return;
    add_setting(player, "puct.run_share", "0");
    add_setting(player, "puct.batch", "1");
  });
  if (config.entry("kind").text == "balance") add_setting(config, "varied_turns", "0");
  if (config.entry("kind").text == "balance" || config.entry("kind").text == "solve")
    add_setting(config, "competence.games", "0");
  // A sweep's trials and a study's adaptations are training runs with folders of their own.
  const Value* const network = config.find("network");
  const Value* const family = network != nullptr ? network->find("type") : nullptr;
  if (family != nullptr && family->text == "line") add_setting(config, "network.quick_width", "0");
}

// 0.2.0 took NAME.data for an ONNX file's weights, whatever files it named.
uint32_t onnx_checksum_error(const PlayerSettings& player) {
  if (!player.uses_network() || !is_onnx(player.model)) return 0;
  const auto checksum = [](const Path& path) {
    return exists(path) ? crc32c(read_file(path, kMaxTensorFileBytes)) : 0;
  };
  return network_checksum(player.model) - checksum(player.model) - checksum(player.model + ".data");
}

// 0.2.0 summed 0.1.0's model into its checksums in place of the shipped one that really played.
void restore_model_checksums(Json& state, std::span<const PlayerSettings> players) {
  const auto shipped = state.at("provenance").at("shipped_model").get<uint32_t>();
  const uint32_t error = shipped == 0 ? 0 : shipped - kFirstModelChecksum;
  uint32_t correction = 0;
  for (const PlayerSettings& player : players) {
    const bool is_shipped = player.uses_network() && is_default_model(player.model);
    correction = 31 * correction + (is_shipped ? error : onnx_checksum_error(player));
  }
  state["models"] = state.value("models", uint32_t{0}) + correction;
  for_each_with(state, "opponent", "opponent_checksum", [&](Json& rating) {
    if (rating["opponent_checksum"] == 1 + kFirstModelChecksum)
      rating["opponent_checksum"] = 1 + kFirstModelChecksum + error;
  });
}

// 0.1.0 read some variants as other rules than they stand for, and only its summary shows which.
Json rules_in_summary(const Path& folder) {
  Json rules = Json::array();
  const Path path = folder / kSummaryFile;
  if (size_or_zero(path) == 0) return rules;
  const Json summary = Json::parse(read_file(path, kMaxJsonBytes), nullptr, false);
  const Json::json_pointer rows("/result/rows");
  if (!summary.contains(rows)) return rules;
  for (const Json& row : summary[rows]) rules.push_back(row.at("rules"));
  return rules;
}

// 0.1.0 kept the rules that the starting model knew among those that the run had played.
void separate_start_rules(Json& progress, const Value& config) {
  if (!progress.emplace("start_rules", Json::array()).second) return;
  if (config.find("start_from")->text.empty()) return;
  RulesMix mix;
  Schema schema;
  declare_rules_mix(schema, mix);
  schema.at("rules").read(*config.find("rules"));
  const auto played = mix.names();
  auto rules = progress.at("rules").get<std::vector<std::string>>();
  progress["start_rules"] = rules;
  std::erase_if(rules, [&](const auto& name) { return std::ranges::count(played, name) == 0; });
  progress["rules"] = rules;
}

// Runs counted the replays that they owed in one number. The newest blocks take them over.
void spread_owed_replays(Json& progress, const Value& config) {
  Json& replays = progress["replays_left"] = Json::array();
  if (!GivenKeys(config).has("training.reuse")) return;
  const double reuse = parse_real(config.find("training")->find("reuse")->text);
  const double blocks =
      progress.at("own_rounds").get<double>() + progress.at("outside_shards").get<double>();
  const double quota =
      std::ceil(reuse * progress.at("totals").at("samples").get<double>() / blocks);
  for (auto owed = progress.at("samples_owed").get<int64_t>(); owed > 0 && quota > 0;
       owed -= replays.back().get<int64_t>())
    replays.push_back(std::min(owed, static_cast<int64_t>(quota)));
}

void training_progress(Json& progress, const Value& config) {
  spread_owed_replays(progress, config);
  progress["forgotten_rules"] = Json::array();
  progress["start_unseen"] = Json::array();
  separate_start_rules(progress, config);
  progress.emplace("rating", Json::parse(R"({"snapshots": [], "matches": [], "simulations": 0,
      "opponent": "", "opponent_checksum": 0})"));
}

void state(Json& state, const StateContext& context) {
  state.emplace("cpu_seconds", 0.0);
  state.emplace("openings", 0);
  state.emplace("engines", Json::object());
  state.emplace("provenance", Json{{"search", kFirstSearchSignature},
                                   {"shipped_model", kFirstModelChecksum},
                                   {"warnings", Json::array()}});
  if (Json& search = state["provenance"]["search"]; search == kSecondSearchSignature)
    search = kThirdSearchSignature;
  // TensorBoard then restarts at the first step that is logged, and drops nothing before it.
  for (const char* log : {"tensorboard", "by_cpu_seconds"})
    state.at("logs").emplace(log, INT64_MAX);
  for_each_with(state, "pairs", "wins", [](Json& tally) { tally.emplace("seen", Json::array()); });
  for_each_with(state, "all", "by_departures", [](Json& tally) {
    tally.emplace("by_sampled_moves", Json(tally["by_departures"]));
  });
  restore_model_checksums(state, context.players);
  state["inputs"] = {{kShippedPotentialsName, kFirstPotentialsChecksum}, {kEnginesSwapName, 0}};
  if (const Json shipped = state["provenance"]["shipped_model"]; shipped != 0)
    state["inputs"][input_name(kDefaultModel)] = shipped;
  state["competence"] = Json::object();
  if (context.kind == "book") state["shelved"] = Json::array();
  if (context.kind == "balance") state["rules"] = rules_in_summary(context.folder);
  if (context.kind == "sweep") state["default_sizes"]["quick_width"] = 0;
  if (context.kind == "train") training_progress(state, context.settings);
}

// 0.1.0 gave a study's rows no verdict, and each first turn a 95% interval of its own.
void add_verdict(Json& row) {
  constexpr double kMargin = 0.02;
  const Json& rate = row.at("white_win_rate");
  const Fairness fairness = judge_fairness(
      {rate.is_null() ? 0.5 : rate.get<double>(), row.at("low"), row.at("high")}, kMargin);
  const Json& elo = row.at("white_elo");
  const char* verdict = fairness == Fairness::kFair ? "fair" : "too few games";
  if (fairness == Fairness::kUnfair && (elo.at("low") > 0 || elo.at("high") < 0))
    verdict = "unfair";
  row.emplace("fairness", Json{{"verdict", verdict}, {"margin", kMargin}});
  row.emplace("first_turn_comparisons", 1);
}

void summary(Json& summary) {
  summary.emplace("descriptions", Json::object());
  if (summary.at("kind") == "train") summary.at("result").emplace("problems", Json::array());
  for_each_with(summary.at("result"), "pairs", "wins",
                [](Json& score) { score.emplace("counted_games", Json(score.at("games"))); });
  for_each_with(summary.at("result"), "white_elo", "first_turns", add_verdict);
}

}  // namespace version_1

// Takes each file from one version to the next. version.json is written after config.yaml, so a
// kill can make `settings` meet its own result, which it must leave as it is.
struct MigrationStep {
  void (*settings)(Value&);
  void (*state)(Json&, const StateContext&);
  void (*summary)(Json&);
};

constexpr std::array<MigrationStep, kRunFolderVersion - 1> kMigrationSteps{
    {{version_1::settings, version_1::state, version_1::summary}}};

std::span<const MigrationStep> steps_from(int version) {
  if (version < 1 || version > kRunFolderVersion) {
    throw Error("the run has format version {}, and this program reads up to {}", version,
                kRunFolderVersion);
  }
  return std::span(kMigrationSteps).subspan(version - 1);
}

}  // namespace

void migrate_settings(Value& config, int version) {
  for (const MigrationStep& step : steps_from(version)) step.settings(config);
}

Value settings_in_state(const Json& state, const Path& folder) {
  const Path path = folder / kConfigFile;
  if (state.contains("settings")) {
    Value config = parse_yaml(state["settings"].get<std::string>(), path.string());
    migrate_settings(config, state.at(kStateVersionKey));
    return config;
  }
  // Version 1 kept its settings in config.yaml alone.
  if (auto config = read_stored_settings(folder)) return *config;
  throw Error(
      "{}: it is missing, and an earlier release's run keeps its settings only there; put it back, "
      "or start a new run with --out",
      path.string());
}

void migrate_state(Json& state, const StateContext& context) {
  for (const MigrationStep& step : steps_from(state.value(kStateVersionKey, 1)))
    step.state(state, context);
}

void migrate_summary(Json& summary) {
  for (const MigrationStep& step : steps_from(summary.at("version"))) step.summary(summary);
  summary["version"] = kRunFolderVersion;
}

}  // namespace gipfel
