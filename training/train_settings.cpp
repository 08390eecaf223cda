#include "training/train_settings.h"

#include <algorithm>
#include <cmath>
#include <fstream>

#include "arena/contenders.h"
#include "arena/pairs.h"
#include "arena/run_context.h"
#include "arena/time_estimates.h"
#include "models/default_model.h"
#include "models/model.h"
#include "search/classic/classic.h"
#include "selfplay/game_stats.h"
#include "selfplay/policy_target.h"
#include "selfplay/shard.h"
#include "training/continuation.h"

namespace gipfel {
namespace {

constexpr double kUsualBudget = 300;
// A sample learned from takes about as long as this many simulations.
constexpr double kSimulationsPerLearnedSample = 9;

// Without self-play, `rules` is only for the matches, which mean nothing under rules never learned.
void follow_shards_rules(const std::vector<PlayedGame>& games, RulesMix& mix) {
  std::vector<WeightedRules> found;
  for (const PlayedGame& played : games) {
    const Rules& rules = played.game.rules();
    if (std::ranges::count(mix.entries, rules, &WeightedRules::rules) > 0) return;
    if (std::ranges::count(found, rules, &WeightedRules::rules) == 0) found.push_back({rules});
  }
  if (!found.empty()) mix.entries = found;
}

// A shard's version shows whether any of its games has potentials, so only its start is read.
bool holds_potentials(const Path& shard) {
  std::string start(kShardMagic.size() + sizeof kShardVersion, '\0');
  std::ifstream(shard, std::ios::binary).read(start.data(), std::ssize(start));
  try {
    return shard_version(start) > 1;
  } catch (const Error&) {
    return false;  // The run warns of a damaged shard when it comes to it.
  }
}

}  // namespace

int64_t Budget::games_left(int64_t played) const {
  if (games == 0) return INT64_MAX;
  return std::max<int64_t>(std::llround(std::ceil(static_cast<double>(games) * pause_at)) - played,
                           1);
}

void Budget::declare(Schema& schema) {
  schema.duration("time", seconds, {0, 365 * 86400}, "Run time, matches included.");
  schema.duration(
      "cpu_time", cpu_seconds, {0, 1e10},
      "Processor time, summed over the threads and ranks. Other programs take none of it.");
  schema.number("games", games, {0, 1e12}, "Games learned from.");
  schema.number("positions", positions, {0, 1e14},
                "Samples gathered; the round that reaches it is the last.");
  schema.number(
      "pause_at", pause_at, {0.001, 1},
      "Stop at this share of the budget, with the learning rate where the whole budget has it.");
}

void ProgressMatchSettings::declare(Schema& schema) {
  schema.number("count", count, {0, 1000},
                "How often the model is rated and kept in `snapshots/`, evenly over the budget. A "
                "run from random weights adds a few early on. 0 plays no matches at all.");
  declare_optional_player(schema, "opponent", opponent,
                          "If given, it is rated 0 in place of the run's start.");
  schema.number("rating_share", rating_share, {0.001, 1},
                "About this share of the run's time goes on rating, half of it on the last.");
  declare_paired_games(schema, "rating_games", rating_games,
                       "The most games in one rating; the last may have four times as many.");
  schema.number("rating_simulations", rating_simulations, {1, 1e6},
                "Simulations a turn in rating games, for the model and its snapshots.");
  schema.number("games", games, {0, 1e9},
                "Games against `classic` at each of the `count` but the last. An even number.");
  schema.number(
      "final_games", final_games, {0, 1e9},
      "Games against `classic` at the end, as far as the time budget allows. An even number.");
  schema.check([this] {
    if (games % 2 != 0 || final_games % 2 != 0)
      throw Error("games and final_games must be even, since they go in pairs");
  });
  schema.number("simulations", simulations, {1, 1e6},
                "The model's simulations a turn against `classic`.");
  schema.number(
      "max_depth", max_depth, {1, kMaxClassicDepth},
      "`classic` starts at depth 1, or 3 with `start_from`, and goes one deeper each time it "
      "scores a quarter or less, up to this. With `games` at 0, it plays at depth 3 or less.");
}

void TrainSettings::declare(Schema& schema) {
  declare_seed(schema, seed);
  declare_rules_mix(schema, rules);
  schema.section("budget", budget,
                 "Training ends at the first limit; 0 is none. With none at all, self-play gets "
                 "five minutes.");
  schema.section("network", network, "The network to train.");
  schema.text("start_from", start_from,
              "A model file, a run folder or `default`, whose shape and weights replace random "
              "ones. With a larger `network`, a `line` model grows to that. The defaults for "
              "learning then [follow from that model](training.md#starting-from-what-you-have).");
  schema.texts("shards", shards,
               "Shards, or folders or runs that hold them, to learn from in order.");
  schema.flag("selfplay_after_shards", selfplay_after_shards,
              "Whether self-play follows once they are used up.");
  declare_inference(schema, inference);
  declare_device(schema, device);
  schema.number("round_games", round_games, {0, 50'000},
                "Games between updates of the playing network, and in each shard. 0 suits the "
                "threads, the budget and the window.");
  schema.flag("records", records, "Whether to write the games as text too.");
  declare_checkpoint_every(schema, checkpoint_seconds);
  schema.number("disk_gigabytes", disk_gigabytes, {0, 1e9},
                "Shards, records, models and checkpoints keep within this: the oldest shards and "
                "records are deleted. 0 is no limit.");
  schema.section("selfplay", selfplay, "How the games are played.");
  schema.section("training", training, "How the network learns.");
  schema.section("matches", matches, "Matches that show the progress.");
  schema.check([this] { complete(); });
}

void TrainSettings::complete() {
  had_pie = had_pie || rules.has_pie();
  rules = rules.without_pie();
  if (plays() && budget.seconds == 0 && budget.cpu_seconds == 0 && budget.games == 0 &&
      budget.positions == 0)
    budget.seconds = kUsualBudget;
  for (const std::string& source : shards) {
    const auto found = with_place("shards", [&] { return find_shards(source); });
    shard_files.insert(shard_files.end(), found.begin(), found.end());
  }
  if (!plays()) follow_shards_rules(first_games(), rules);
  network.potentials = false;
  const bool has_shape = network != NetworkShape{};
  network.potentials =
      std::ranges::any_of(rules.entries, &Rules::has_potentials, &WeightedRules::rules) ||
      std::ranges::any_of(shard_files, holds_potentials);
  if (!start_from.empty() && !resumes) {
    const Model start = with_place("start_from", [&] { return load_model(start_path()); });
    NetworkShape found = start.shape;
    start_record = training_record(start);
    found.potentials = network.potentials = found.potentials || network.potentials;
    for (const NetworkSize& size : found.family().sizes) {
      if (!size.is_optional_part) continue;
      const int wanted = network.given_sizes.emplace(size.key, found[size]).first->second;
      if (wanted > 0 && found[size] == 0) {
        throw Error(
            "network.{0}: the model of start_from lacks that part, and cannot grow it. Leave {0} "
            "out, or train a new network on that model's games with shards",
            size.key);
      }
    }
    if (has_shape && network != found && !can_grow(found, network)) {
      throw Error(
          "start_from holds a network of {}, but network asks for {}; a line network can only "
          "grow. Leave network out, or learn from that run's shards instead",
          shape_text(found), shape_text(network));
    }
    if (!has_shape) network = found;
  }
  check_inference(network, inference);
  check_potentials(network);
}

Path TrainSettings::start_path() const { return model_path(start_from, network.potentials); }

Model TrainSettings::unscaled_start() const {
  if (start_from.empty()) return random_model(network, seed);
  Model model = load_model(start_path());
  return model.shape == network ? std::move(model) : grown(model, network, seed);
}

Model TrainSettings::start_model() const {
  Model model = unscaled_start();
  // Scaling the logits and the temperature alike changes nothing in play. It spares a model that is
  // sharper than the targets from spending its first steps on that difference.
  if (const auto scale_logits = model.shape.family().scale_logits;
      scale_logits != nullptr && shards.empty() && model.policy_temperature > kTargetsTemperature) {
    scale_logits(model, kTargetsTemperature / model.policy_temperature);
    model.policy_temperature = kTargetsTemperature;
  }
  return model;
}

std::optional<Path> TrainSettings::start_run() const {
  if (start_from.empty() || start_path().filename() != kModelFile) return std::nullopt;
  return absolute(start_path()).parent_path();
}

double TrainSettings::most_samples() const {
  double samples = INFINITY;
  if (budget.games > 0)
    samples = static_cast<double>(budget.games) * game_turns * selfplay.full_search_share;
  if (budget.positions > 0) samples = std::min(samples, static_cast<double>(budget.positions));
  if (plays()) return samples;
  GameStats first;
  first.add(first_games());
  return std::min(samples, static_cast<double>(first.samples * std::ssize(shard_files)));
}

double TrainSettings::simulations_per_sample(double simulations) const {
  const double quick = selfplay.fast_simulations * (1 / selfplay.full_search_share - 1);
  return (plays() ? simulations + quick : 0) + learning_per_sample();
}

double TrainSettings::learning_per_sample() const {
  return kSimulationsPerLearnedSample * training.reuse;
}

int TrainSettings::learner_threads(int threads) const {
  constexpr double kMargin = 1.5;  // One thread does some parts of a round alone.
  const double share = learning_per_sample() / simulations_per_sample(selfplay.simulations);
  return std::min(threads, static_cast<int>(std::ceil(kMargin * share * threads)));
}

std::shared_ptr<const Evaluator> TrainSettings::shared_evaluator(const Model& model,
                                                                 Cluster* cluster) const {
  return make_shared_evaluator(model, playing_inference(), device, smallest_storage(model.shape),
                               cluster);
}

std::vector<PlayedGame> TrainSettings::first_games() const {
  for (const Path& path : shard_files) {
    try {
      return read_shard(path);
    } catch (const Error&) {
      if (&path == &shard_files.back()) throw;
    }
  }
  return {};
}

}  // namespace gipfel
