#include "experiments/train/train.h"

#include <fmt/format.h>

#include "arena/contenders.h"
#include "arena/time_estimates.h"
#include "base/resources.h"
#include "core/text/rules_text.h"
#include "harness/run.h"
#include "harness/yaml/yaml.h"
#include "models/default_model.h"
#include "training/classic_matches.h"
#include "training/continuation.h"
#include "training/health.h"
#include "training/trainer.h"
#include "training/unseen_counts.h"

namespace gipfel {

GIPFEL_JSON(TrainingRecord, samples, learning_rate, batch, simulations)

namespace {

std::string answer(const TrainSettings& settings, const TrainProgress& progress, int64_t steps) {
  if (steps == 0) {
    return fmt::format(
        "Nothing has been learned yet: {} games gave {} samples. Learning starts with {} "
        "(training.window.min_samples), or after a quarter of the budget.",
        progress.totals.games, progress.totals.samples, settings.training.window.min_samples);
  }
  std::string text = fmt::format("The model has learned from {} games", progress.totals.games);
  if (const RatingHistory& rating = progress.rating; !rating.matches.empty()) {
    const Snapshot& rated = rating.snapshots.back();
    text += rated.steps == steps ? ", and "
                                 : fmt::format("; its snapshot after {} games ", rated.games);
    text += rating.verdict_text(is_final(settings, progress));
  }
  text += '.';
  if (const std::string trend = trend_text(settings, progress); !trend.empty()) text += ' ' + trend;
  for (const Problem& problem : problems_of(settings, progress)) text += ' ' + problem.text;
  if (progress.classic.match_depth > 0) text += ' ' + classic_match_text(progress.classic) + '.';
  return text;
}

std::string advice(const TrainSettings& settings, const Path& folder) {
  if (settings.network.family().int8_evaluator == nullptr) {
    return "To play it, distil it into a line model: " + program_command() +
           " run configs/distil.yaml "
           "--set " +
           shell_word("shards=" + folder.string());
  }
  const Rules& rules = settings.rules.entries.front().rules;
  return "Play against it: " + program_command() + " play --model " +
         shell_word((folder / kModelFile).string()) +
         (rules == Rules{}
              ? ""
              : " --rules " + shell_word(yaml_text(write_rules(rules), YamlStyle::kOneLine)));
}

std::string hardware_text(const TrainSettings& settings) {
  if (settings.device != Device::kCuda &&
      device_for(settings.network, settings.device) == Device::kCpu)
    return "CPU";
  const Inference playing = settings.playing_inference();
  return playing == Inference::kInt8 || playing == Inference::kEigen
             ? "GPU to learn and the CPU to play"
             : "GPU";
}

void add_rating(const RatingHistory& history, TrainFindings& found) {
  const auto elos = history.ratings();
  RatingResult rating{history.anchor_name(),
                      history.simulations,
                      history.games(),
                      elos.back(),
                      history.gains().back(),
                      {},
                      {}};
  if (const auto recent = history.recent_gain()) rating.recent_gain = *recent;
  const auto over_latest = history.ratings_over_latest();
  std::vector<double> cpu_seconds;
  for (size_t i = 0; const Snapshot& snapshot : history.snapshots) {
    rating.snapshots.push_back({snapshot.steps, snapshot.games, elos[i], over_latest[i]});
    ++i;
    cpu_seconds.push_back(snapshot.cpu_seconds);
  }
  found.result.rating = rating;
  found.timing.snapshot_cpu_seconds = cpu_seconds;
  found.timing.rating_seconds = history.seconds();
}

class Train : public Experiment {
 public:
  explicit Train(TrainSettings defaults) : settings_(std::move(defaults)) {}

  void declare(Schema& schema) override { settings_.declare(schema); }

  bool may_change(const std::string& path) const override {
    return path != "seed" && path != "start_from" && !path.starts_with("network") &&
           !path.starts_with("shards");
  }

  void prepare_to_resume(Value& given, Value& stored) override {
    settings_.resumes = true;
    // The budget says how far this command takes the run.
    stored.erase("budget");
    const bool has_start = !stored.entry("start_from").text.empty();
    // A key that the user has removed gets the default that suits the run's start.
    if (has_start && checkpoint_)
      settings_.start_record = start_record_.value_or(training_record(checkpoint_->model));
    // Beside start_from, the default shape stood for that model's.
    if (!has_start || given.find("network") == nullptr) return;
    NetworkShape asked;
    Schema(asked).read(*given.find("network"));
    if (asked == NetworkShape{}) given.set("network", stored.entry("network"));
  }

  void derive_defaults(const GivenKeys& given, int threads) override {
    continuation_defaults(settings_, given, threads);
  }

  std::string reuse_advice(const Path& folder) const override {
    return "To train its model further in a new run, add: --set " +
           shell_word("start_from=" + folder.string());
  }

  Plan plan(int threads) const override {
    std::vector<std::string> sources;
    if (!settings_.shards.empty())
      sources.push_back(fmt::format("{} shards", settings_.shard_files.size()));
    if (settings_.plays()) {
      sources.push_back(fmt::format("self-play ({}) at {} simulations a turn",
                                    join(settings_.rules.names(), "; "),
                                    settings_.selfplay.simulations));
    }
    return {fmt::format("Train a network ({}) from {}, on {}, with the {}.",
                        shape_text(settings_.network),
                        settings_.start_from.empty() ? "random weights" : settings_.start_from,
                        join(sources, ", then "), hardware_text(settings_)),
            estimated_seconds(threads) * settings_.budget.pause_at};
  }

  std::string state_file() const override { return kCheckpointFile; }
  Json read_state(const Path& path) override {
    checkpoint_ = load_checkpoint(path);
    Json saved = parse_json(checkpoint_->progress, path.string());
    read_field(saved, "start_record", start_record_);
    return saved;
  }
  void write_state(const Path& /*path*/, const Json& state) override {
    trainer_->model().write_files(json_text(state));
  }

  void prepare(const Path& folder) override { folder_ = folder; }
  void restore(const Json& saved) override {
    saved.get_to(progress_);
    rating_games_before_ = progress_.rating.games();
  }
  Json state(Run& /*run*/) override {
    Json saved = trainer_->progress();
    saved["start_record"] = settings_.start_record;
    return saved;
  }

  // A rating must not pool games under other rules, at another strength or against another rival.
  void take_change(const std::string& path) override {
    changed_.insert(path);
    RatingHistory& rating = progress_.rating;
    if (path.starts_with("rules") || path == "matches.rating_simulations") rating.start_anew();
    if (!path.starts_with("matches.opponent")) return;
    const bool has_only_moved =
        path == "matches.opponent.model" &&
        models_checksum(settings_.matches.opponent) == rating.opponent_checksum;
    if (!has_only_moved && path != "matches.opponent.name" && path != "matches.opponent.timeout")
      rating.forget_opponent();
  }

  void check(Run& run) override { Trainer::check(settings_, run, checkpoint_, progress_); }

  std::optional<SpentLimit> spent_limit() const override {
    return has_whole_model() ? spent_budget() : std::nullopt;
  }

  void work(Run& run) override {
    checkpoint_seconds = settings_.checkpoint_seconds;
    if (const int64_t dropped = rating_games_before_ - progress_.rating.games(); dropped > 0)
      run.say(fmt::format("{} rating games under the old settings no longer count.", dropped));
    trainer_ = std::make_unique<Trainer>(settings_, run, std::move(checkpoint_), progress_);
    trainer_->train();
  }

  std::shared_ptr<Findings> findings(const Run& run) const override {
    const TrainProgress progress = trainer_->progress();
    const int64_t steps = trainer_->model().steps();
    const auto found = std::make_shared<TrainFindings>();
    found->result = {progress.totals, steps, progress.losses, {}, {}, progress.live_share, {}};
    for (const Problem& problem : problems_of(settings_, progress))
      found->result.problems.push_back(problem.name);
    if (const ClassicMatch& match = progress.classic; match.match_depth > 0)
      found->result.strength =
          ClassicStrength{match.match_simulations, match.match_depth, match.match_tally.result()};
    if (!progress.rating.matches.empty()) add_rating(progress.rating, *found);
    found->seconds = progress.seconds;
    found->timing.cpu_seconds = progress.cpu_seconds;
    found->answer = answer(settings_, progress, steps);
    if (steps > 0) found->advice = advice(settings_, run.folder);
    if (!spent_budget()) {  // Otherwise this process only writes the run's files again.
      const ThreadUse use = trainer_->thread_use();
      found->timing.thread_use = use;
      if (steps > 0) found->advice.insert(0, thread_use_text(use) + '\n');
    }
    found->paths = {{"model", kModelFile}, {"checkpoint", kCheckpointFile}};
    return found;
  }

 private:
  // A run that was stopped at its limit still has steps and matches to come, so a limit counts only
  // if the run has ended, or if it was lowered.
  std::optional<SpentLimit> spent_budget() const {
    const Budget& budget = settings_.budget;
    const bool has_ended = !progress_.finished_budget.empty();
    std::optional<SpentLimit> spent;
    const auto consider = [&](const char* key, auto done, auto limit, std::string text) {
      if (!spent && limit > 0 && (has_ended || changed_.contains(key)) &&
          static_cast<double>(done) >= budget.pause_at * static_cast<double>(limit))
        spent = SpentLimit{key, std::move(text)};
    };
    consider("budget.games", progress_.totals.games, budget.games, fmt::to_string(budget.games));
    consider("budget.positions", progress_.totals.samples, budget.positions,
             fmt::to_string(budget.positions));
    consider("budget.cpu_time", progress_.cpu_seconds, budget.cpu_seconds,
             duration_text(budget.cpu_seconds));
    const int64_t shards = settings_.plays() ? 0 : std::ssize(settings_.shard_files);
    consider("shards", progress_.cursor.outside_shards, shards, fmt::format("{} files", shards));
    // A run ends a little before its time is up.
    const bool is_same = progress_.finished_budget == BudgetClock(settings_, nullptr).budget_text();
    consider("budget.time", is_same ? budget.seconds : progress_.seconds, budget.seconds,
             duration_text(budget.seconds));
    if (spent && budget.pause_at < 1) spent->value += ", paused at " + real_text(budget.pause_at);
    return spent;
  }

  // Resuming writes the model's file again from the checkpoint.
  bool has_whole_model() const {
    try {
      if (!checkpoint_) return false;
      Model expected = checkpoint_->model;
      fill_unseen_counts(expected, progress_.start_unseen, checkpoint_->optimiser.squares);
      const Model found = load_model(folder_ / kModelFile);
      return found.shape == expected.shape && found.tensors == expected.tensors;
    } catch (const Error&) {
      return false;
    }
  }

  double estimated_seconds(int threads) const {
    const Budget& budget = settings_.budget;
    const double samples = settings_.most_samples();
    double most = budget.seconds > 0 ? budget.seconds : INFINITY;
    if (budget.cpu_seconds > 0) most = std::min(most, budget.cpu_seconds / threads);
    if (std::isinf(samples)) return most;
    const double work = settings_.simulations_per_sample(settings_.selfplay.simulations);
    const double learning = settings_.learning_per_sample();
    const double learners = std::clamp(settings_.training.batch / kLeastLineSlice, 1, threads);
    const double simulation = estimated_simulation_seconds(
        random_model(settings_.network, 0), settings_.playing_inference(), settings_.device);
    const double seconds = samples * simulation * std::max(work / threads, learning / learners);
    return std::min(seconds, most);
  }

  TrainSettings settings_;
  std::optional<Checkpoint> checkpoint_;  // The trainer takes this over, with the progress.
  TrainProgress progress_;
  IfAny<TrainingRecord> start_record_;  // This is as the checkpoint holds it.
  Path folder_;
  std::set<std::string> changed_;
  int64_t rating_games_before_ = 0;
  std::unique_ptr<Trainer> trainer_;
};

}  // namespace

Kind train_kind(const TrainSettings& defaults) {
  return make_kind<Train, TrainFindings>("train", "Train a player by self-play, or from shards.",
                                         defaults);
}

}  // namespace gipfel
