#include "experiments/sweep/sweep.h"

#include <fmt/format.h>

#include "arena/contenders.h"
#include "arena/time_estimates.h"
#include "experiments/ladder/ladder.h"
#include "experiments/sweep/standings.h"
#include "experiments/sweep/sweep_settings.h"
#include "harness/launch.h"
#include "stats/spread.h"
#include "training/rater.h"

namespace gipfel {
namespace {

// How far a sweep has caught up with the seeds, variants and games that were added to it.
struct SweepGrowth {
  int additions = 0;        // Trials have been added this many times, each time with new ladders.
  int rated = 0;            // The standings come from a ladder after this many additions.
  bool is_pending = false;  // The standings lack some of what was added.
  std::map<std::string, int> trained;  // Each of these trials has ended that stage.
};
GIPFEL_JSON(SweepGrowth, additions, rated, is_pending, trained)

std::string ladder_name(int stage, int additions) {
  return fmt::format("ladder-{}", stage) + (additions > 0 ? fmt::format("-{}", additions + 1) : "");
}

Path trial_folder(const Run& run, size_t variant, int seed) {
  return run.folder / kTrialsFolder / trial_name(variant, seed);
}

// Each trial and each ladder is a run of its own, in a folder below the sweep's, and resumes as
// one.
class Sweep : public Experiment {
 public:
  void declare(Schema& schema) override {
    settings_.declare(schema);
    schema.check([this] { standings_.resize(settings_.variants.size()); });
  }

  // restore() refuses a sweep that has shrunk.
  bool may_change(const std::string& path) const override {
    return path == "drop_margin" || path == "side_by_side" || path == "seeds" ||
           path == "samples" || path == "ladder.games" || path.starts_with("vary") ||
           path.starts_with("variants");
  }

  void prepare_to_resume(Value& /*given*/, Value& stored) override { stored_ = stored; }

  // The file that `train` extends may have rules of its own, which the ladders then play too.
  void derive_defaults(const GivenKeys& given, int /*threads*/) override {
    const Value* const trained = settings_.train.find("rules");
    if (trained == nullptr) return;
    const auto own = settings_.rules.names();
    Schema schema;
    declare_rules_mix(schema, settings_.rules);
    schema.at("rules").read(*trained);  // The trials have already checked them.
    if (given.has("rules") && own != settings_.rules.names())
      throw PlacedError(*trained, "they differ from the sweep's own");
  }

  Plan plan(int threads) const override {
    const auto variants = static_cast<double>(settings_.variants.size());
    const double trials = variants * settings_.seeds;
    const double simulations = trials * trials * settings_.rating.games * kUsualGameTurns / 2 *
                               settings_.rating.simulations;
    Plan plan{fmt::format("{} variants with {} seeds each, and a ladder after each of {} stages:",
                          variants, settings_.seeds, settings_.stages)};
    for (const Variant& variant : settings_.variants) {
      plan.work += "\n  " + variant.name();
      const Part part = settings_.trial_part(variant, 0, settings_.stages);
      const TrainSettings trial = settings_.trial_settings(variant, 0);
      const double simulation = estimated_simulation_seconds(
          random_model(trial.network, 0), trial.playing_inference(), trial.device);
      plan.seconds += settings_.seeds * Launch(part.kind, part.document).plan().seconds +
                      settings_.stages * simulations * simulation / threads / variants;
    }
    return plan;
  }

  void restore(const Json& saved) override {
    const auto earlier = saved.contains("size") ? saved["size"].get<SweepSize>() : stored_size();
    settings_.grow_from(earlier);
    saved.at("stage").get_to(stage_);
    for (size_t i = 0; i < earlier.variants.size(); ++i)
      saved.at("standings").at(i).get_to(standings_[i]);
    growth_ = saved.value("growth", growth_);
    settings_.default_sizes = saved.value("default_sizes", settings_.default_sizes);
    const bool has_more_trials =
        settings_.seeds > earlier.seeds || standings_.size() > earlier.variants.size();
    growth_.additions += has_more_trials ? 1 : 0;
    growth_.is_pending |= has_more_trials || settings_.rating.games > earlier.games;
  }
  Json state(Run& /*run*/) override {
    return {{"stage", stage_},
            {"standings", standings_},
            {"size", settings_.size()},
            {"growth", growth_},
            {"default_sizes", settings_.default_sizes}};
  }

  void check(Run& run) override {
    for (size_t i = 0; i < standings_.size() && has_work(); ++i) {
      Part trial = settings_.trial_part(settings_.variants[i], 0, next_stage());
      trial.folder = trial_folder(run, i, 0);
      check_part(run, trial);
      // Every trial must start from the same model, however late it begins.
      const Value* const start = trial.document.find("start_from");
      if ((stage_ == 0 || growth_.additions > growth_.rated) && start != nullptr &&
          !start->text.empty())
        expect_same_model(run, start->text, settings_.rules);
    }
  }

  std::optional<SpentLimit> spent_limit() const override {
    return limit_if(!has_work(), "stages", settings_.stages);
  }

  void work(Run& run) override {
    if (has_work())
      run.note_provenance(Provenance::current(true), fmt::format("during stage {}", next_stage()));
    run.save();
    while (has_work() && train_trials(run, next_stage()) && rate_trials(run, next_stage())) {
      stage_ = next_stage();
      growth_.is_pending = false;
      growth_.rated = growth_.additions;
      if (has_work()) drop_hopeless(standings_, settings_.drop_margin);
      latest_.clear();
      log_stage(run);
      run.save();
      if (has_work()) run.say(findings(run)->answer);
    }
  }

  std::shared_ptr<Findings> findings(const Run& /*run*/) const override {
    auto found = std::make_shared<SweepFindings>(
        sweep_findings(settings_.variants, standings_, stage_, settings_.stages));
    if (stage_ > 0) {
      found->paths["ladder"] = ladder_name(stage_, growth_.rated);
      if (growth_.is_pending)
        found->answer = "Without the newly added trials or games: " + found->answer;
    }
    if (!latest_.empty()) found->answer += " It has got as far as " + latest_ + ".";
    return found;
  }

 private:
  bool has_work() const { return stage_ < settings_.stages || growth_.is_pending; }
  int next_stage() const { return std::min(stage_ + 1, settings_.stages); }

  // The stored settings give the size, if the state holds none.
  SweepSize stored_size() {
    stored_.erase("kind");
    SweepSettings stored;
    Schema(stored).read(stored_);
    return stored.size();
  }

  bool needs_stage(size_t variant, int seed, int stage) const {
    const Standing& standing = standings_[variant];
    if (stage <= standing.stage ? seed < std::ssize(standing.elos) : standing.dropped) return false;
    const auto trained = growth_.trained.find(trial_name(variant, seed));
    return trained == growth_.trained.end() || trained->second < stage;
  }

  // Trials that were added catch up stage by stage, so that they pause as the others did. This and
  // rate_trials return false if the run was stopped.
  bool train_trials(Run& run, int last_stage) {
    for (int stage = 1; stage <= last_stage; ++stage) {
      std::vector<Part> trials;
      for (size_t i = 0; i < standings_.size(); ++i) {
        for (int seed = 0; seed < settings_.seeds; ++seed) {
          if (!needs_stage(i, seed, stage)) continue;
          Part& trial =
              trials.emplace_back(settings_.trial_part(settings_.variants[i], seed, stage));
          trial.label =
              fmt::format("stage {}/{}, variant {}/{}, seed {}/{}", stage, settings_.stages, i + 1,
                          standings_.size(), seed + 1, settings_.seeds);
          trial.folder = trial_folder(run, i, seed);
        }
      }
      if (trials.empty()) continue;
      run_parts(run, trials, settings_.side_by_side, [&](const Part& part) {
        latest_ = part.label;
        run.save();
      });
      if (run.stop) return false;
      for (const Part& trial : trials) growth_.trained[trial.folder.filename()] = stage;
      run.save();
    }
    return true;
  }

  PlayerSettings rated_player(const Run& run, size_t variant, int seed) const {
    return settings_.rating.player_of(trial_name(variant, seed), trial_folder(run, variant, seed));
  }

  bool rate_trials(Run& run, int stage) {
    std::vector players{PlayerSettings::classic(settings_.rating.classic_depth)};
    std::vector<std::vector<std::string>> names(standings_.size());
    for (size_t i = 0; i < standings_.size(); ++i) {
      // The last ladder has the dropped variants too, so that all are rated on one scale.
      if (standings_[i].dropped && stage < settings_.stages) continue;
      for (int seed = 0; seed < settings_.seeds; ++seed)
        names[i].push_back(players.emplace_back(rated_player(run, i, seed)).name);
    }
    const PairSettings pairs{static_cast<int64_t>(derive_seed(~settings_.seed, stage) >> 32),
                             settings_.rules};
    Value given = Value::map();  // A ladder that resumes would keep its games over a default.
    given.set("games", Value::scalar(std::to_string(settings_.rating.games)));
    const auto found = std::static_pointer_cast<const LadderFindings>(
        run_part(run, {fmt::format("stage {}/{}, ladder", stage, settings_.stages),
                       ladder_kind(pairs, settings_.rating.games, players), given,
                       run.folder / ladder_name(stage, growth_.additions)}));
    if (run.stop) return false;
    std::vector<Standing> rated = standings_;
    take_ladder(rated, names, found->result, stage);
    const size_t leader = leader_of(rated);
    rated[leader].gain_over_start = gain_over_start(run, leader, pairs);
    if (!run.stop) standings_ = std::move(rated);
    return !run.stop;
  }

  // Each seed plays the very weights that it started from, since two random networks can be
  // hundreds of Elo apart.
  Estimate gain_over_start(Run& run, size_t variant, const PairSettings& pairs) const {
    Tally tally;
    const auto finish = [&](const PlayedPair& pair) {
      tally.add(pair);
      return true;
    };
    const uint64_t each = settings_.rating.games / 2;
    for (int seed = 0; seed < settings_.seeds && !run.stop; ++seed) {
      const PlayerSettings player = rated_player(run, variant, seed);
      const TrainSettings trial = settings_.trial_settings(settings_.variants[variant], seed);
      const Path kept = trial_folder(run, variant, seed) / kStartFile;
      Model start = exists(kept) ? load_model(kept) : trial.start_model();
      // A temperature that suits a random policy better is nothing learned.
      if (trial.start_from.empty())
        start.policy_temperature = load_model(model_path(player.model)).policy_temperature;
      const auto untrained = make_shared_evaluator(start, player.inference, player.device,
                                                   Storage::kFloat, run.cluster);
      run_pairs(run, pairs,
                std::array{make_contender(player, run.stop, run.cluster),
                           make_search_contender(player, untrained)},
                {seed * each, (seed + 1) * each, finish});
    }
    return elo_estimate(tally.pairs);
  }

  void log_stage(Run& run) const {
    Json elo;
    for (size_t i = 0; i < standings_.size(); ++i) {
      if (standings_[i].stage == stage_)
        elo[settings_.variants[i].name()] = spread_of(standings_[i].elos).mean;
    }
    run.log_metrics("sweep", stage_, {{"stage", stage_}, {"seconds", run.seconds()}, {"elo", elo}});
  }

  SweepSettings settings_;
  Value stored_;  // the settings that a run which resumes has had
  std::vector<Standing> standings_;
  SweepGrowth growth_;
  std::string latest_;  // the last trial that ran
  int stage_ = 0;       // the last that has ended
};

}  // namespace

Kind sweep_kind() {
  return make_kind<Sweep, SweepFindings>("sweep", "What are the best training settings?");
}

}  // namespace gipfel
