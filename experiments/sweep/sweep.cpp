#include "experiments/sweep/sweep.h"

#include <fmt/format.h>

#include "arena/time_estimates.h"
#include "experiments/ladder/ladder.h"
#include "experiments/sweep/standings.h"
#include "experiments/train/train.h"
#include "harness/launch.h"
#include "harness/parts.h"
#include "harness/yaml/yaml.h"
#include "stats/spread.h"

namespace gipfel {
namespace {

constexpr size_t kMaxTrials = 256;

struct RatingSettings {
  int games = 40;
  int simulations = 100;
  int classic_depth = 3;
  Value written_player = Value::map();
  PlayerSettings player;

  void declare(Schema& schema) {
    declare_paired_games(schema, "games", games, "Games for each two models.");
    schema.number("simulations", simulations, {1, 1e6}, "Each model's simulations a turn.");
    schema.number("classic_depth", classic_depth, {1, 8},
                  "The depth of the `classic` that is rated 0.");
    schema.map("player", written_player,
               "Any other settings of an `mcts` player, for every model.");
    schema.check([this] { Schema(player).read(written_player); });
  }

  PlayerSettings player_of(const std::string& name, const Path& trial) const {
    PlayerSettings rated = player;
    rated.name = name;
    rated.model = weakly_canonical(trial).string();
    rated.simulations = simulations;
    Schema(rated).read({});  // This checks the model, and notes the rules that it has learned.
    return rated;
  }
};

// Each trial and each ladder is a run of its own, in a folder below the sweep's, and resumes as
// one.
class Sweep : public Experiment {
 public:
  void declare(Schema& schema) override {
    declare_seed(schema, seed_);
    declare_rules_mix(schema, rules_);
    schema.map(
        "train", train_,
        "What every trial shares, the budget too: any `train` settings. The sweep gives the seeds, "
        "and turns off progress matches and text records unless they are set here.");
    schema.map("vary", vary_,
               "For each dotted path of a `train` setting: a list of values, or `{min, max, log}` "
               "to sample from.");
    schema.custom(
        "variants", "a list of maps",
        "Variants written out, each from dotted paths to values; `{}` changes nothing. Each is "
        "crossed with `vary`.",
        [this](const Value& value) {
          if (!value.is_list() || !std::ranges::all_of(value.items, &Value::is_map))
            throw Error("expected a list of maps, such as [{}, {training.reuse: 2}]");
          listed_ = value;
        },
        [this] { return listed_; });
    schema.number("samples", samples_, {0, kMaxVariants},
                  "How many variants to sample at random; 0 is the whole grid.");
    schema.number("seeds", seeds_, {1, 32}, "Trials of each variant.");
    schema.number("stages", stages_, {1, 16},
                  "The budget is spent in this many equal parts, with a ladder after each.");
    schema.number(
        "drop_margin", drop_margin_, {0, 10'000},
        "Between stages, a variant is dropped if its best seed is this many Elo below "
        "the leader's worst, and seeds' luck cannot explain that. The margin widens with the "
        "number of variants.");
    schema.number(
        "side_by_side", side_by_side_, {1, kMaxTrials},
        "Above 1, this many trials run at once, on a thread each. With `budget.cpu_time`, "
        "running them all at once cancels out a machine whose speed varies.");
    schema.section("ladder", rating_, "The round robin of the trials' models.");
    schema.check([this] { arrange(); });
  }

  bool may_change(const std::string& path) const override {
    return path == "drop_margin" || path == "side_by_side";
  }

  // The file that `train` extends may have rules of its own, which the ladders then play too.
  void derive_defaults(const GivenKeys& given, int /*threads*/) override {
    const Value* const trained = train_.find("rules");
    if (trained == nullptr) return;
    const auto own = rules_.names();
    Schema schema;
    declare_rules_mix(schema, rules_);
    schema.at("rules").read(*trained);  // The trials have already checked them.
    if (given.has("rules") && own != rules_.names())
      throw PlacedError(*trained, "they differ from the sweep's own");
  }

  Plan plan(int threads) const override {
    const double trials = static_cast<double>(variants_.size()) * seeds_;
    const double simulations =
        trials * trials * rating_.games * kUsualGameTurns / 2 * rating_.simulations;
    Plan plan{fmt::format("{} variants with {} seeds each, and a ladder after each of {} stages:",
                          variants_.size(), seeds_, stages_)};
    for (const Variant& variant : variants_) {
      plan.work += "\n  " + variant.name();
      const Part part = trial_part(variant, 0, stages_);
      TrainSettings trial;
      Schema(trial).read(part.document);
      const double simulation = estimated_simulation_seconds(
          random_model(trial.network, 0), trial.playing_inference(), trial.device);
      plan.seconds +=
          seeds_ * Launch(part.kind, part.document).plan().seconds +
          stages_ * simulations * simulation / threads / static_cast<double>(variants_.size());
    }
    return plan;
  }

  void restore(const Json& saved) override {
    saved.at("stage").get_to(stage_);
    for (size_t i = 0; i < standings_.size(); ++i)
      saved.at("standings").at(i).get_to(standings_[i]);
  }
  Json state(Run& /*run*/) override { return {{"stage", stage_}, {"standings", standings_}}; }

  void work(Run& run) override {
    if (stage_ < stages_) {
      const Value* const start = train_.find("start_from");
      run.note_provenance(
          Provenance::current(true, start != nullptr && is_default_model(start->text)),
          fmt::format("during stage {}", stage_ + 1));
    }
    run.save();
    while (stage_ < stages_ && run_stage(run, stage_ + 1)) {
      if (++stage_ < stages_) drop_hopeless(standings_, drop_margin_);
      latest_.clear();
      log_stage(run);
      run.save();
      if (stage_ < stages_) run.say(findings(run)->answer);
    }
  }

  std::shared_ptr<Findings> findings(const Run& /*run*/) const override {
    auto found =
        std::make_shared<SweepFindings>(sweep_findings(variants_, standings_, stage_, stages_));
    if (stage_ < stages_ && !latest_.empty())
      found->answer += " It has got as far as " + latest_ + ".";
    return found;
  }

 private:
  void arrange() {
    if (vary_.items.empty() && listed_.items.empty())
      vary_ = parse_yaml("training.learning_rate: [1e-3, 4e-3]", "the default sweep");
    const Value* const seed = train_.find("seed");
    if (seed != nullptr && seed->text != std::to_string(seed_))
      throw PlacedError(*seed, "each trial's seed comes from the sweep's own");
    TrainSettings example;
    const Schema declared(example);
    std::vector<Value> axes = vary_.items;
    for (const Value& changes : listed_.items)
      axes.insert(axes.end(), changes.items.begin(), changes.items.end());
    for (const Value& axis : axes) {
      if (axis.key.starts_with("budget") || axis.key == "seed" || axis.key.starts_with("rules")) {
        throw PlacedError(axis, "trials must share their budget, seeds and rules to be compared");
      }
      with_place(axis.place, [&] { declared.at(axis.key); });
    }
    variants_ =
        crossed(listed_, make_variants(vary_, samples_, seed_, [&](const std::string& path) {
                  return declared.at(path).type == Setting::Type::kInteger;
                }));
    if (variants_.size() < 2 || variants_.size() * seeds_ > kMaxTrials) {
      throw Error("a sweep needs at least two variants, and at most {} trials", kMaxTrials);
    }
    for (const Variant& variant : variants_) {
      const Part part = trial_part(variant, 0, 1);
      const Launch checked(part.kind, part.document);
    }
    standings_.resize(variants_.size());
  }

  Part trial_part(const Variant& variant, int seed, int stage) const {
    TrainSettings trial;
    trial.seed = static_cast<int64_t>(derive_seed(seed_, seed) >> 32);
    trial.rules = rules_;
    trial.budget.pause_at = static_cast<double>(stage) / stages_;
    trial.records = false;
    trial.matches.count = 0;
    Value given = train_;
    given.erase("kind");
    given.erase("seed");
    given.entry("budget").erase("pause_at");
    for (const Value& item : variant.assignments.items) assign(given, item.key, item);
    return {"", train_kind(trial), given, {}};
  }

  // Returns false if the run was stopped.
  bool run_stage(Run& run, int stage) {
    std::vector<Part> trials;
    for (size_t i = 0; i < variants_.size(); ++i) {
      for (int seed = 0; seed < seeds_ && !standings_[i].dropped; ++seed) {
        Part& trial = trials.emplace_back(trial_part(variants_[i], seed, stage));
        trial.label = fmt::format("stage {}/{}, variant {}/{}, seed {}/{}", stage, stages_, i + 1,
                                  variants_.size(), seed + 1, seeds_);
        trial.folder = run.folder / "trials" / trial_name(i, seed);
      }
    }
    run_parts(run, trials, side_by_side_, [&](const Part& part) {
      latest_ = part.label;
      run.save();
    });
    if (!run.stop) rate_trials(run, stage);
    return !run.stop;
  }

  void rate_trials(Run& run, int stage) {
    std::vector players{PlayerSettings::classic(rating_.classic_depth)};
    std::vector<std::vector<std::string>> names(variants_.size());
    for (size_t i = 0; i < variants_.size(); ++i) {
      // The last ladder has the dropped variants too, so that all are rated on one scale.
      if (standings_[i].dropped && stage < stages_) continue;
      for (int seed = 0; seed < seeds_; ++seed) {
        const std::string& name = names[i].emplace_back(trial_name(i, seed));
        players.push_back(rating_.player_of(name, run.folder / "trials" / name));
      }
    }
    const PairSettings pairs{static_cast<int64_t>(derive_seed(~seed_, stage) >> 32), rules_};
    const auto found = std::static_pointer_cast<const LadderFindings>(
        run_part(run, {fmt::format("stage {}/{}, ladder", stage, stages_),
                       ladder_kind(pairs, rating_.games, players), Value::map(),
                       run.folder / fmt::format("ladder-{}", stage)}));
    if (!run.stop) take_ladder(standings_, names, found->result, stage);
  }

  static std::string trial_name(size_t variant, int seed) {
    return fmt::format("variant-{}-seed-{}", variant + 1, seed + 1);
  }

  void log_stage(Run& run) const {
    Json elo;
    for (size_t i = 0; i < variants_.size(); ++i) {
      if (standings_[i].stage == stage_)
        elo[variants_[i].name()] = spread_of(standings_[i].elos).mean;
    }
    run.log_metrics("sweep", stage_, {{"stage", stage_}, {"seconds", run.seconds()}, {"elo", elo}});
  }

  int64_t seed_ = 1;
  RulesMix rules_;
  Value train_ = Value::map();
  Value vary_ = Value::map();
  Value listed_ = Value::list();
  int side_by_side_ = 1;
  size_t samples_ = 0;
  int seeds_ = 2;
  int stages_ = 2;
  double drop_margin_ = 100;
  RatingSettings rating_;

  std::vector<Variant> variants_;
  std::vector<Standing> standings_;
  std::string latest_;  // the last trial or ladder that ran
  int stage_ = 0;       // the last that has ended
};

}  // namespace

Kind sweep_kind() {
  return make_kind<Sweep, SweepFindings>("sweep", "What are the best training settings?");
}

}  // namespace gipfel
