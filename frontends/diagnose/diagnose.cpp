#include "frontends/diagnose/diagnose.h"

#include "arena/contenders.h"
#include "base/stopwatch.h"
#include "core/text/rules_text.h"
#include "diagnosis/temperature.h"
#include "models/any_model.h"
#include "search/mcts/mcts_searcher.h"
#include "selfplay/game_stats.h"
#include "selfplay/shard.h"
#include "selfplay/value_targets.h"

namespace gipfel {
namespace {

// Returns the newest games, as far as they are needed for that many samples.
std::vector<PlayedGame> newest_games(const std::string& source) {
  constexpr int64_t kSamples = 20'000;
  std::vector<PlayedGame> games;
  GameStats taken;
  for (auto shards = find_shards(source); !shards.empty() && taken.samples < kSamples;
       shards.pop_back()) {
    for (auto read = read_shard(shards.back()); !read.empty() && taken.samples < kSamples;
         read.pop_back())
      taken.add(games.emplace_back(std::move(read.back())));
  }
  if (taken.samples == 0) throw Error("{}: its games hold no samples", source);
  return games;
}

// Searches the suite's positions in turn, as play would, for a fixed time.
double seconds_per_simulation(const Evaluator& evaluator, const Suite& suite) {
  constexpr int64_t kSimulations = 400;
  constexpr double kSeconds = 0.25;
  const auto searcher = MctsSettings().make_searcher();
  const Stopwatch clock;
  int64_t simulations = 0;
  for (const SuitePosition& each : suite.positions) {
    searcher->start(AnyGame(suite.rules, each.position),
                    {{.simulations = kSimulations}, &evaluator});
    searcher->run({});
    simulations += searcher->nodes();
    if (clock.seconds() >= kSeconds) break;
  }
  return clock.seconds() / static_cast<double>(simulations);
}

std::vector<RuledPosition> ruled_positions(const Suite& suite) {
  std::vector<RuledPosition> positions;
  positions.reserve(suite.positions.size());
  for (const SuitePosition& each : suite.positions)
    positions.push_back({&suite.rules, each.position});
  return positions;
}

void add_live_shares(const Model& model, std::span<const AnyPosition> positions,
                     ModelDiagnosis& found) {
  const auto live_shares = model.shape.family().live_shares;
  if (live_shares == nullptr) return;
  for (const LiveShare& layer : live_shares(model, positions)) {
    found.live_shares[layer.layer] = layer.share;
    found.live_share = std::min(found.live_share.value_or(1), layer.share);
  }
}

}  // namespace

Diagnosis diagnose(const DiagnoseOptions& options) {
  const Suite suite = load_suite(options.suite);
  const auto games =
      options.shards.empty() ? std::vector<PlayedGame>() : newest_games(options.shards);
  Diagnosis diagnosis{rules_text(suite.rules), suite.labels, {}, {}};
  for (const std::string& name : options.models) {
    PlayerSettings player;
    player.model = name;
    Schema(player).read({});
    check_sees_rules(player, suite.rules);
    for (const PlayedGame& played : games) check_sees_rules(player, played.game.rules());
    if (!has_learned(player, suite.rules))
      diagnosis.warnings.push_back(fmt::format("the model {} has not learned the rules {}", name,
                                               in_quotes(diagnosis.rules)));
  }

  const auto inputs = network_inputs(suite);
  std::vector<PositionScore> first;
  for (const std::string& name : options.models) {
    const AnyModel model(name);
    const auto evaluator = model.evaluator(Inference::kAuto, Device::kAuto);
    const auto scores = score_suite(*evaluator, suite);
    ModelDiagnosis& found = diagnosis.models.emplace_back();
    found.model = name;
    found.overall = figures_of(scores);
    found.quick_value_error = quick_value_error(*evaluator, suite);
    for (size_t phase = 0; phase < kPhases.size(); ++phase)
      found.phases[std::string(kPhases[phase])] = figures_of(scores, phase);
    found.calibration_bins = calibration_bins(scores);
    if (model.is_own())
      add_live_shares(load_model(model_path(name, suite.rules.has_potentials())), inputs, found);
    found.seconds_per_simulation = seconds_per_simulation(*evaluator, suite);
    found.suited_temperature = suited_temperature(*evaluator, ruled_positions(suite));
    if (!games.empty()) found.shards = score_games(*evaluator, games, kUsualTdLambda);
    if (first.empty()) {
      first = scores;
    } else {
      found.against_first = paired_difference(scores, first);
    }
  }
  return diagnosis;
}

}  // namespace gipfel
