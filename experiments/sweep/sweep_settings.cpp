#include "experiments/sweep/sweep_settings.h"

#include "experiments/train/train.h"
#include "harness/launch.h"
#include "harness/yaml/yaml.h"

namespace gipfel {
namespace {

constexpr size_t kMaxTrials = 256;

}  // namespace

void SweepRatingSettings::declare(Schema& schema) {
  declare_paired_games(schema, "games", games, "Games for each two models.");
  schema.number("simulations", simulations, {1, 1e6}, "Each model's simulations a turn.");
  schema.number("classic_depth", classic_depth, {1, 8},
                "The depth of the `classic` that is rated 0.");
  schema.map("player", written_player, "Any other settings of an `mcts` player, for every model.");
  schema.check([this] { Schema(player).read(written_player); });
}

PlayerSettings SweepRatingSettings::player_of(const std::string& name, const Path& trial) const {
  PlayerSettings rated = player;
  rated.name = name;
  rated.model = weakly_canonical(trial).string();
  rated.simulations = simulations;
  Schema(rated).read({});  // This checks the model, and notes the rules that it has learned.
  return rated;
}

void SweepSettings::declare(Schema& schema) {
  declare_seed(schema, seed);
  declare_rules_mix(schema, rules);
  schema.map(
      "train", train,
      "What every trial shares, the budget too: any `train` settings. The sweep gives the seeds, "
      "and turns off progress matches and text records unless they are set here.");
  schema.map("vary", vary,
             "For each dotted path of a `train` setting: a list of values, or `{min, max, log}` "
             "to sample from.");
  schema.custom(
      "variants", "a list of maps",
      "Variants written out, each from dotted paths to values; `{}` changes nothing. Each is "
      "crossed with `vary`.",
      [this](const Value& value) {
        if (!value.is_list() || !std::ranges::all_of(value.items, &Value::is_map))
          throw Error("expected a list of maps, such as [{}, {training.reuse: 2}]");
        listed = value;
      },
      [this] { return listed; });
  schema.number("samples", samples, {0, kMaxVariants},
                "How many variants to sample at random; 0 is the whole grid.");
  schema.number("seeds", seeds, {1, 32}, "Trials of each variant.");
  schema.number("stages", stages, {1, 16},
                "The budget is spent in this many equal parts, with a ladder after each.");
  schema.number(
      "drop_margin", drop_margin, {0, 10'000},
      "Between stages, a variant is dropped if its best seed is this many Elo below "
      "the leader's worst, and seeds' luck cannot explain that. The margin widens with the "
      "number of variants.");
  schema.number("side_by_side", side_by_side, {1, kMaxTrials},
                "Above 1, this many trials run at once, on a thread each. With `budget.cpu_time`, "
                "running them all at once cancels out a machine whose speed varies.");
  schema.section("ladder", rating, "The round robin of the trials' models.");
  schema.check([this] { arrange(); });
}

void SweepSettings::arrange() {
  if (vary.items.empty() && listed.items.empty())
    vary = parse_yaml("training.learning_rate: [1e-3, 4e-3]", "the default sweep");
  const Value* const own_seed = train.find("seed");
  if (own_seed != nullptr && own_seed->text != std::to_string(seed))
    throw PlacedError(*own_seed, "each trial's seed comes from the sweep's own");
  TrainSettings example;
  const Schema declared(example);
  std::vector<Value> axes = vary.items;
  for (const Value& changes : listed.items)
    axes.insert(axes.end(), changes.items.begin(), changes.items.end());
  for (const Value& axis : axes) {
    if (axis.key.starts_with("budget") || axis.key == "seed" || axis.key.starts_with("rules")) {
      throw PlacedError(axis, "trials must share their budget, seeds and rules to be compared");
    }
    with_place(axis.place, [&] { declared.at(axis.key); });
  }
  variants = crossed(listed, make_variants(vary, samples, seed, [&](const std::string& path) {
                       return declared.at(path).type == Setting::Type::kInteger;
                     }));
  if (variants.size() < 2 || variants.size() * seeds > kMaxTrials) {
    throw Error("a sweep needs at least two variants, and at most {} trials", kMaxTrials);
  }
  for (const Variant& variant : variants) {
    const Part part = trial_part(variant, 0, 1);
    const Launch checked(part.kind, part.document);
  }
}

SweepSize SweepSettings::size() const {
  SweepSize size{{}, seeds, rating.games};
  for (const Variant& variant : variants) size.variants.push_back(variant.name());
  return size;
}

void SweepSettings::grow_from(const SweepSize& earlier) {
  const auto refuse = [](const std::string& had) {
    throw Error("this sweep has {}, and can only grow; start a new run with --out", had);
  };
  if (seeds < earlier.seeds) refuse(fmt::format("{} seeds", earlier.seeds));
  if (rating.games < earlier.games) refuse(fmt::format("ladder.games = {}", earlier.games));
  auto next = variants.begin();
  for (const std::string& name : earlier.variants) {
    const auto found = std::ranges::find(next, variants.end(), name, &Variant::name);
    if (found == variants.end()) refuse(fmt::format("the variant [{}]", name));
    std::rotate(next++, found, found + 1);
  }
}

TrainSettings SweepSettings::trial_defaults(const Value& given, int repeat, int stage) const {
  TrainSettings trial;
  trial.seed = static_cast<int64_t>(derive_seed(seed, repeat) >> 32);
  trial.rules = rules;
  trial.budget.pause_at = static_cast<double>(stage) / stages;
  trial.records = false;
  trial.matches.count = 0;
  // A trial that starts from a model takes that model's sizes.
  if (const Value* const start = given.find("start_from"); start == nullptr || start->text.empty())
    trial.network.given_sizes.insert(default_sizes.begin(), default_sizes.end());
  return trial;
}

Value SweepSettings::trial_document(const Variant& variant) const {
  Value given = train;
  given.erase("kind");
  given.erase("seed");
  given.entry("budget").erase("pause_at");
  for (const Value& item : variant.assignments.items) assign(given, item.key, item);
  return given;
}

Part SweepSettings::trial_part(const Variant& variant, int repeat, int stage) const {
  const Value given = trial_document(variant);
  return {"", train_kind(trial_defaults(given, repeat, stage)), given, {}};
}

TrainSettings SweepSettings::trial_settings(const Variant& variant, int repeat) const {
  const Value given = trial_document(variant);
  TrainSettings trial = trial_defaults(given, repeat, stages);
  Schema(trial).read(given);
  return trial;
}

}  // namespace gipfel
