#include "training/trainer.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "arena/contenders.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "base/usage.h"
#include "core/text/rules_text.h"
#include "models/default_model.h"
#include "models/model.h"
#include "selfplay/cluster.h"
#include "training/classic_matches.h"
#include "training/continuation.h"

namespace gipfel {
namespace {

constexpr size_t kHeldOutSamples = 2048;
// The last rating is the run's answer.
constexpr double kFinalRatingPortion = 0.5;
constexpr int64_t kFirstEarlySteps = 16;
// Giving memory back holds up every thread that allocates.
constexpr double kSecondsBetweenTrims = 1;

MeanLosses mean_losses(const Losses& losses) {
  const auto samples = static_cast<double>(losses.samples);
  return {losses.policy / samples, losses.value / samples};
}

}  // namespace

void Trainer::train() {
  if (!has_checkpoint_) run_.save();
  if (progress_.finished_budget == clock_.budget_text()) return;
  const bool has_finished_before = !std::exchange(progress_.finished_budget, "").empty();
  const bool uses_shipped_model = provenance_of(settings_.matches.opponent).shipped_model != 0;
  run_.note_provenance(Provenance::current(true, uses_shipped_model),
                       fmt::format("after game {}", progress_.totals.games));
  if (settings_.matches.count > 0) rater_.begin(current_snapshot(), current_model());
  const int64_t steps_before = learner_->steps();
  learn_from_rounds();
  finish(has_finished_before && learner_->steps() == steps_before);
}

void Trainer::learn_from_rounds() {
  const auto end_selfplay = [](RoundSource* source) { source->end_selfplay(); };
  const std::unique_ptr<RoundSource, decltype(end_selfplay)> guard(&source_, end_selfplay);
  absorb({.games = {}, .is_stored = true, .after = progress_.cursor});  // for steps left by a stop
  while (should_stop() ? source_.has_games_waiting() : share_done() < settings_.budget.pause_at) {
    absorb(next_round());
    play_due_matches(share_done());
    accounts_.storing.charge([&] { run_.save_if_due(); });
  }
}

Round Trainer::next_round() {
  const GameStats& totals = progress_.totals;
  const double last_game =
      std::ceil(static_cast<double>(settings_.budget.games) * settings_.budget.pause_at);
  const int64_t most_games =
      last_game > 0 ? std::max<int64_t>(std::llround(last_game) - totals.games, 1) : INT64_MAX;
  const int64_t window_games = window_.size() * totals.games / std::max<int64_t>(totals.samples, 1);
  const auto show_progress = [this] { run_.show_progress(share_done(), [&] { return status(); }); };
  show_progress();
  return source_.next(progress_.cursor, {window_games, most_games},
                      {network_, [this] { return should_stop(); }, show_progress});
}

// Actors that come by store the round, and publish the last one's weights, beside the learning.
void Trainer::absorb(const Round& round) {
  progress_.cursor = round.after;
  progress_.totals.add(round.games);
  for (const PlayedGame& played : round.games) {
    if (progress_.rules.insert(rules_text(played.game.rules())).second) warn_of_blended_rules({});
  }
  Json learning;
  const ParallelFor threads = source_.parallel_for();
  threads(3, [&](size_t part) {
    if (part == 0) {
      accounts_.learning.charge(threads, [&](const ParallelFor& parallel) {
        add_samples(round, parallel);
        learning = learn(parallel);
      });
    } else if (part == 1) {
      publish_network();
    } else {
      accounts_.storing.charge(
          threads, [&](const ParallelFor& parallel) { source_.write(round, parallel); });
    }
  });
  source_.count_on_disk(round);
  if (!learning.empty()) take_new_weights();
  if (!source_.has_round_waiting()) publish_network();
  if (!round.games.empty()) log_round(round, learning);
}

void Trainer::add_samples(const Round& round, const ParallelFor& parallel) {
  if (round.games.empty()) return;
  const TrainingSettings& training = settings_.training;
  SampleBlock block(round.games, training.td_lambda, training.held_out_share, parallel);
  progress_.samples_owed += training.reuse * static_cast<double>(block.training().size());
  window_.add_newest(std::move(block), progress_.totals.samples);
}

// Takes the steps that the reuse ratio calls for, and returns their metrics.
Json Trainer::learn(const ParallelFor& parallel) {
  if (!window_.is_ready()) return Json::object();
  const int wanted =
      source_.is_playing() ? settings_.learner_threads(thread_count(run_.cluster)) : INT_MAX / 2;
  LearnerThreads threads{parallel,
                         std::min(thread_count(), wanted * (source_.has_round_waiting() ? 2 : 1))};
  if (threads.count == 1) threads = {};

  const Stopwatch clock;
  const int batch = settings_.training.batch;
  const double owed = progress_.samples_owed;
  const double count_share = clock_.count_share(progress_.totals, progress_.cursor);
  const double share_before = std::min(progress_.learned_share, count_share);
  Random random(derive_seed(~static_cast<uint64_t>(settings_.seed), learner_->steps()));
  Losses losses;
  double rate = 0;
  for (; progress_.samples_owed >= batch && !should_stop(); progress_.samples_owed -= batch) {
    progress_.learned_share = std::lerp(count_share, share_before, progress_.samples_owed / owed);
    rate = scheduled_rate(settings_.training, learner_->steps(),
                          std::max(progress_.learned_share, clock_.time_share()));
    losses += learner_->learn(window_.draw(batch, random), rate, random, threads);
  }
  if (losses.samples == 0) return Json::object();
  const double speed = static_cast<double>(losses.samples) / clock.seconds();

  const MeanLosses mean = mean_losses(losses);
  progress_.losses = {mean.policy_loss, mean.value_loss, {}};
  if (const auto held_out = window_.held_out(kHeldOutSamples); !held_out.empty()) {
    progress_.losses.held_out = mean_losses(learner_->measure(held_out, random, threads));
  }
  Json metrics{
      {"steps", learner_->steps()}, {"learning_rate", rate}, {"samples_per_second", speed}};
  metrics.update(progress_.losses);
  return metrics;
}

void Trainer::take_new_weights() {
  try {
    accounts_.publishing.charge([&] { check_model(unpublished_.emplace(current_model())); });
  } catch (const Error& error) {
    throw Diverged(
        "training has diverged by step {}: {}. The last saved model and checkpoint are intact; "
        "resume with a lower training.learning_rate",
        learner_->steps(), error.what());
  }
}

void Trainer::publish_network() {
  if (!unpublished_) return;
  accounts_.publishing.charge([&, &model = *unpublished_] {
    auto evaluator = make_evaluator(model, settings_.playing_inference(), settings_.device);
    if (network_) {
      network_->replace(std::move(evaluator));
    } else {
      network_ = std::make_shared<LatestEvaluator>(std::move(evaluator));
    }
    if (run_.cluster != nullptr)
      run_.cluster->share(network_, network_bytes(model, settings_.playing_inference(),
                                                  settings_.device, smallest_storage(model.shape)));
  });
  unpublished_.reset();
}

void Trainer::log_round(const Round& round, const Json& learning) {
  if (since_trim_.seconds() >= kSecondsBetweenTrims) {
    release_free_memory();
    since_trim_.lap();
  }
  if (!is_logged(round.after.own_rounds + round.after.outside_shards)) return;
  Json metrics{{"games", progress_.totals.games},
               {"samples", progress_.totals.samples},
               {"window", window_.size()}};
  metrics.update(game_metrics(round.games));
  if (round.seconds > 0) {
    GameStats played;
    played.add(round.games);
    metrics["simulations_per_second"] = static_cast<double>(played.simulations) / round.seconds;
  }
  metrics.update(learning);
  metrics["memory_megabytes"] = resident_megabytes();
  metrics["seconds"] = clock_.seconds();
  metrics["cpu_seconds"] = clock_.cpu_seconds();
  run_.log_metrics("round", progress_.totals.games, metrics);
}

ThreadUse Trainer::thread_use() const {
  return accounts_.use(source_.held_seconds(), settings_.plays());
}

Trainer::Trainer(const TrainSettings& settings, RunContext& run, std::optional<Checkpoint> last,
                 TrainProgress progress)
    : settings_(settings),
      run_(run),
      clock_(settings, run.cluster),
      source_(settings, run),
      window_(settings.training.window),
      progress_(std::move(progress)),
      rater_(settings, run, progress_.rating),
      has_checkpoint_(last.has_value()) {
  settings.training.window.check_fits(usable_megabytes());
  Checkpoint start = std::move(last).value_or(Checkpoint());
  if (has_checkpoint_) {
    run.say(fmt::format("It has had {} games and {}.", progress_.totals.games,
                        rough_duration(progress_.seconds)));
    source_.check_outside_shards(progress_.cursor);
    if (progress_.finished_budget != clock_.budget_text()) source_.refill(window_, progress_);
    clock_.resume_from(progress_);
    if (start.model.training || !settings.start_from.empty())
      earlier_ = training_record(start.model);
    if (start.model.training) earlier_.samples -= progress_.totals.samples;
  } else {
    start.model = settings.start_from.empty() ? random_model(settings.network, settings.seed)
                                              : load_model(settings.start_path());
    if (start.model.shape != settings.network)
      start.model = grown(start.model, settings.network, settings.seed);
    progress_.start_rules = RulesNames(start.model.rules.begin(), start.model.rules.end());
    earlier_ = settings.start_record;
  }
  learner_ = std::make_unique<Learner>(start.model, start.optimiser, settings.training,
                                       device_for(settings.network, settings.device));
  take_new_weights();
  publish_network();
  if (settings.budget.seconds > 0 && settings.matches.count > 0)
    classic_seconds_ =
        final_classic_seconds(progress_.classic, settings, *network_, thread_count(run_.cluster));
  reserve_time();
  // A raised budget spreads the matches anew.
  progress_.matches_played = static_cast<int>(
      std::min<double>(progress_.matches_played, share_done() * settings.matches.count));
  if (settings.had_pie)
    run_.warn("training plays the rules without the pie rule; the same model serves with it");
  const auto mix = settings.rules.names();
  warn_of_blended_rules(settings.plays() ? RulesNames(mix.begin(), mix.end()) : RulesNames());
  if (has_checkpoint_)
    save_model(run.folder / kModelFile, current_model());  // It may be damaged, or ahead.
}

// Of the rules that have been played, and those `to_come`.
void Trainer::warn_of_blended_rules(RulesNames to_come) const {
  to_come.insert(progress_.rules.begin(), progress_.rules.end());
  const RulesNames blended = blended_rules(to_come);
  if (blended.empty()) return;
  run_.warn(
      fmt::format("the network sees only the position, and cannot tell these rules apart: {}. It "
                  "learns a blend, and records none of them as learned. Train a model for each",
                  join({blended.begin(), blended.end()}, "; ")));
}

Model Trainer::current_model() const {
  Model model = learner_->model();
  model.rules = learned_rules(progress_.rules, progress_.start_rules);
  model.training = {earlier_.samples + progress_.totals.samples,
                    std::max(earlier_.learning_rate, settings_.training.learning_rate),
                    settings_.training.batch, settings_.selfplay.simulations};
  return model;
}

Snapshot Trainer::current_snapshot() const {
  return {learner_->steps(), progress_.totals.games, clock_.cpu_seconds()};
}

TrainProgress Trainer::progress() const {
  TrainProgress now = progress_;
  now.seconds = clock_.seconds();
  now.cpu_seconds = clock_.cpu_seconds();
  return now;
}

// A checkpoint that says that the run is over must not be ahead of the model. But the first one
// goes first, since a model with no checkpoint beside it is taken for one that must be kept.
void Trainer::write_files(const std::string& state) {
  const Model model = current_model();
  if (has_checkpoint_) save_model(run_.folder / kModelFile, model);
  save_checkpoint(run_.folder / kCheckpointFile, {model, learner_->optimiser(), state});
  if (!std::exchange(has_checkpoint_, true)) save_model(run_.folder / kModelFile, model);
}

std::string Trainer::status() const {
  const std::string games = rough_count(static_cast<double>(progress_.totals.games)) + " games";
  if (!progress_.losses.policy_loss) {
    return fmt::format("{} | gathering samples: {} of the {} that learning needs", games,
                       window_.size(), settings_.training.window.min_samples);
  }
  return fmt::format(
      "{} | {} sims/s | loss: policy {:.3f}, value {:.3f}", games,
      rough_count(static_cast<double>(progress_.totals.simulations) / clock_.seconds()),
      progress_.losses.policy_loss.value_or(0), progress_.losses.value_loss.value_or(0));
}

double Trainer::share_done() const {
  return std::max(clock_.time_share(), clock_.count_share(progress_.totals, progress_.cursor));
}

void Trainer::play_due_matches(double share) {
  const ProgressMatchSettings& matches = settings_.matches;
  const int due = static_cast<int>(std::min(share, 1.0) * matches.count);
  const int played =
      std::exchange(progress_.matches_played, std::max(progress_.matches_played, due));
  if (due >= matches.count || matches.count == 1 || should_stop()) return;
  const double portion = (1 - kFinalRatingPortion) / (matches.count - 1);
  // Random weights are soon left so far behind that only steps between can measure the gap.
  const auto& snapshots = progress_.rating.snapshots;
  const bool is_early = played == 0 && settings_.start_from.empty() &&
                        snapshots.size() <= ProgressMatchSettings::kMostEarly &&
                        learner_->steps() >= std::max(kFirstEarlySteps, 2 * snapshots.back().steps);
  if (played >= due && !is_early) return;
  rate(share, portion, matches.rating_games);
  if (played < due)
    play_classic_match(next_classic_depth(progress_.classic, settings_), matches.games);
  reserve_time();
}

void Trainer::play_matches(const std::function<void()>& work) {
  publish_network();
  accounts_.rating.charge(source_.parallel_for(), [&](const ParallelFor& parallel) {
    run_.parallel = parallel;
    work();
    run_.parallel = {};
  });
}

// `share` of the budget is spent, and this rating gets `portion` of the time for all of them.
void Trainer::rate(double share, double portion, int64_t most_games) {
  const double whole_run = clock_.seconds() / share;
  play_matches([&] {
    rater_.rate(current_snapshot(), current_model(),
                whole_run * settings_.matches.rating_share * portion, most_games);
  });
}

void Trainer::play_classic_match(int depth, int games) {
  if (games == 0 || (learner_->steps() == 0 && settings_.start_from.empty())) return;
  ClassicMatch match;
  play_matches([&] {
    match = play_classic(
        settings_, {learner_->steps(), depth, games, [this] { return clock_.is_all_time_up(); }},
        settings_.shared_evaluator(current_model(), run_.cluster), run_);
  });
  if (run_.stop) return;
  progress_.classic = match;
  classic_seconds_ = final_classic_seconds(match, settings_, *network_, thread_count(run_.cluster));
  run_.log_metrics("strength", progress_.totals.games,
                   {{"games", progress_.totals.games},
                    {"seconds", clock_.seconds()},
                    {"cpu_seconds", clock_.cpu_seconds()},
                    {"depth", depth},
                    {"score", score_estimate(match.match_tally.pairs)}});
  run_.say(classic_match_text(match) + ".");
}

void Trainer::reserve_time() {
  const ProgressMatchSettings& matches = settings_.matches;
  const RatingHistory& rating = progress_.rating;
  const double game = std::max(rating.seconds_per_game(false),
                               matches.opponent.empty() ? 0 : rating.seconds_per_game(true));
  const double seconds =
      std::min(settings_.budget.seconds * matches.rating_share * kFinalRatingPortion,
               game * static_cast<double>(matches.most_final_rating_games()));
  clock_.reserve(matches.count > 0 ? seconds : 0, classic_seconds_);
}

void Trainer::finish(bool is_already_rated) {
  const ProgressMatchSettings& matches = settings_.matches;
  if (!run_.stop && !is_already_rated && settings_.budget.pause_at == 1 && matches.count > 0) {
    run_.save_if_due();
    rate(1, kFinalRatingPortion, matches.most_final_rating_games());
    play_classic_match(final_classic_depth(progress_.classic, settings_), matches.final_games);
  }
  progress_.finished_budget = run_.stop ? "" : clock_.budget_text();
}

}  // namespace gipfel
