#include "experiments/train/trainer.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/numbers.h"
#include "base/usage.h"
#include "core/text/rules_text.h"
#include "experiments/cluster/shared_network.h"
#include "experiments/play/contenders.h"
#include "experiments/train/continuation.h"
#include "experiments/train/game_totals.h"
#include "experiments/train/strength.h"
#include "experiments/train/train_findings.h"
#include "models/default_model.h"
#include "models/line/growth.h"
#include "models/model.h"
#include "training/checkpoint.h"

namespace gipfel {
namespace {

constexpr size_t kHeldOutSamples = 2048;
// The last rating is the run's answer.
constexpr double kFinalRatingPortion = 0.5;
constexpr int64_t kFirstEarlySteps = 16;

Json mean_losses(const Losses& losses) {
  const auto samples = static_cast<double>(losses.samples);
  return {{"policy_loss", losses.policy / samples}, {"value_loss", losses.value / samples}};
}

// 0.1.0 kept the start's rules among the run's own.
void separate_start_rules(TrainProgress& progress, const std::vector<std::string>& mix) {
  progress.start_rules = progress.rules;
  std::erase_if(progress.rules,
                [&](const std::string& name) { return std::ranges::count(mix, name) == 0; });
}

}  // namespace

Findings Trainer::train() {
  if (progress_.finished_budget != clock_.budget_text()) {
    const bool has_finished_before = !std::exchange(progress_.finished_budget, "").empty();
    const bool uses_shipped_model = provenance_of(settings_.matches.opponent).shipped_model != 0;
    run_.note_provenance(Provenance::current(true, uses_shipped_model),
                         fmt::format("after game {}", progress_.totals.games));
    if (settings_.matches.count > 0) rater_.begin(current_snapshot(), current_model());
    const int64_t steps_before = learner_->steps();
    Round round{.games = {}, .is_stored = true, .after = progress_.cursor};
    while (share_done(round) < settings_.budget.pause_at && !run_.stop) {
      round = play_while_learning_from(round);
      play_due_matches(share_done(round));
    }
    absorb(round);
    finish(has_finished_before && learner_->steps() == steps_before);
  }
  return train_findings(settings_, progress_, learner_->steps(), run_.folder.path());
}

// One thread learns while the others play. Whichever side ends first helps the other.
Round Trainer::play_while_learning_from(const Round& previous) {
  const double counted = share_done(previous);
  const std::string status = train_status(settings_, progress_, window_.size());
  const auto show_progress = [&](const PlayedGame& /*played*/) {
    const double share = std::max(counted, clock_.time_share());
    run_.console.progress(share, pace_.seconds_left(share), status);
  };
  show_progress(PlayedGame());
  const int64_t games = progress_.totals.games + std::ssize(previous.games);
  const double last_game =
      std::ceil(static_cast<double>(settings_.budget.games) * settings_.budget.pause_at);
  const int64_t most_games =
      last_game > 0 ? std::max<int64_t>(std::llround(last_game) - games, 1) : INT64_MAX;

  const int64_t window_games =
      window_.size() * progress_.totals.games / std::max<int64_t>(progress_.totals.samples, 1);

  const auto learn_and_save = [&] {
    absorb(previous);
    save_if_due();
  };
  return source_.next(previous.after, {window_games, most_games}, evaluator_,
                      {[this] { return should_stop(); }, show_progress, learn_and_save});
}

void Trainer::absorb(const Round& round) {
  source_.store(round);
  progress_.cursor = round.after;
  if (round.games.empty()) {
    learn();  // A stop may have left steps to take.
    return;
  }
  const int64_t simulations_before = progress_.totals.simulations;
  progress_.totals.add(round.games);
  for (const PlayedGame& played : round.games) {
    if (progress_.rules.insert(rules_text(played.game.rules())).second) warn_of_blended_rules({});
  }
  SampleBlock block(round.games, settings_.training.td_lambda, settings_.training.held_out_share);
  progress_.samples_owed += settings_.training.reuse * static_cast<double>(block.training().size());
  window_.add_newest(std::move(block), progress_.totals.samples);

  Json metrics{{"games", progress_.totals.games},
               {"samples", progress_.totals.samples},
               {"window", window_.size()}};
  metrics.update(game_metrics(round.games));
  if (round.seconds > 0) {
    metrics["simulations_per_second"] =
        static_cast<double>(progress_.totals.simulations - simulations_before) / round.seconds;
  }
  metrics.update(learn());
  release_free_memory();
  metrics["memory_megabytes"] = resident_megabytes();
  metrics["seconds"] = progress_.seconds = clock_.seconds();
  metrics["cpu_seconds"] = clock_.cpu_seconds();
  if (is_logged(round.after.own_rounds + round.after.outside_shards))
    run_.folder.log_metrics("round", progress_.totals.games, metrics);
}

// Takes the steps that the reuse ratio calls for, and returns their metrics.
Json Trainer::learn() {
  if (!window_.is_ready()) return Json::object();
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
    losses += learner_->learn(window_.draw(batch, random), rate, random);
  }
  if (losses.samples == 0) return Json::object();
  const double speed = static_cast<double>(losses.samples) / clock.seconds();
  publish_network();

  progress_.losses = mean_losses(losses);
  if (const auto held_out = window_.held_out(kHeldOutSamples); !held_out.empty()) {
    progress_.losses["held_out"] = mean_losses(learner_->measure(held_out, random));
  }
  Json metrics{
      {"steps", learner_->steps()}, {"learning_rate", rate}, {"samples_per_second", speed}};
  metrics.update(progress_.losses);
  return metrics;
}

void Trainer::publish_network() {
  const Model model = current_model();
  try {
    check_model(model);
  } catch (const Error& error) {
    throw Diverged(
        "training has diverged by step {}: {}. The last saved model and checkpoint are intact; go "
        "on with a lower training.learning_rate",
        learner_->steps(), error.what());
  }
  evaluator_ = make_shared_evaluator(model, settings_.inference, settings_.device,
                                     smallest_storage(model.shape));
}

Trainer::Trainer(const TrainSettings& settings, Run& run)
    : settings_(settings),
      run_(run),
      clock_(settings),
      source_(settings, run),
      window_(settings.training.window),
      rater_(settings, run, progress_.rating) {
  settings.training.window.check_fits(usable_megabytes());
  const Path path = run.folder / kCheckpointFile;
  auto last = read_last_good(path, load_checkpoint, run.warner());
  const bool resumes = last.has_value();
  Checkpoint start = std::move(last).value_or(Checkpoint());
  if (resumes) {
    const Json saved = parse_json(start.progress, path.string());
    reading_json(path.string(), [&] {
      saved.get_to(progress_);
      run.restore_provenance(saved);
      run.folder.rewind_logs(saved.at("logs"), run.warner());
    });
    if (!saved.contains("start_rules") && !settings.start_from.empty())
      separate_start_rules(progress_, settings.rules.names());
    run.console.say(fmt::format("Resuming from {} games and {}.", progress_.totals.games,
                                rough_duration(progress_.seconds)));
    source_.check_outside_shards(progress_.cursor);
    if (progress_.finished_budget != clock_.budget_text()) source_.refill(window_, progress_);
    clock_.resume_from(progress_);
    if (start.model.training || !settings.start_from.empty())
      earlier_ = training_record(start.model);
    if (start.model.training) earlier_.samples -= progress_.totals.samples;
  } else {
    run.folder.rewind_logs({}, run.warner());
    start.model = settings.start_from.empty() ? random_model(settings.network, settings.seed)
                                              : load_model(model_path(settings.start_from));
    if (start.model.shape != settings.network)
      start.model = grown(start.model, settings.network, settings.seed);
    progress_.start_rules = {start.model.rules.begin(), start.model.rules.end()};
    earlier_ = settings.start_record;
  }
  learner_ = std::make_unique<Learner>(start.model, start.optimiser, settings.training,
                                       device_for(settings.network, settings.device));
  publish_network();
  if (settings.budget.seconds > 0 && settings.matches.count > 0)
    classic_seconds_ = final_classic_seconds(progress_.last_match, settings, *evaluator_);
  reserve_time();
  const double share =
      std::max(clock_.time_share(), clock_.count_share(progress_.totals, progress_.cursor));
  pace_ = Pace(share);
  // A raised budget spreads the matches anew.
  progress_.matches_played =
      static_cast<int>(std::min<double>(progress_.matches_played, share * settings.matches.count));
  const auto mix = settings.rules.names();
  warn_of_blended_rules(settings.plays() ? RulesNames(mix.begin(), mix.end()) : RulesNames());
  // A model with no checkpoint beside it is taken for one that must be kept.
  if (!resumes) write_checkpoint(current_model());
  save_model(run.folder / kModelFile, current_model());  // It may be damaged, or ahead.
  if (!resumes) run.publish(train_findings(settings, progress_, 0, run.folder.path()));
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

void Trainer::save_if_due() {
  if (since_save_.seconds() >= settings_.checkpoint_seconds) save();
}

void Trainer::write_checkpoint(Model model) {
  progress_.seconds = clock_.seconds();
  progress_.cpu_seconds = clock_.cpu_seconds();
  Json saved = progress_;
  saved["logs"] = run_.folder.log_sizes();
  run_.save_provenance(saved);
  save_checkpoint(run_.folder / kCheckpointFile,
                  {std::move(model), learner_->optimiser(), json_text(saved)});
}

// The model goes first: a checkpoint that says that the run is over must not be ahead of it.
void Trainer::save() {
  Model model = current_model();
  save_model(run_.folder / kModelFile, model);
  write_checkpoint(std::move(model));
  run_.publish(train_findings(settings_, progress_, learner_->steps(), run_.folder.path()));
  since_save_.lap();
}

double Trainer::share_done(const Round& pending) const {
  GameStats totals = progress_.totals;
  totals.add(pending.games);
  return std::max(clock_.time_share(), clock_.count_share(totals, pending.after));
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
    play_classic_match(next_classic_depth(progress_.last_match, settings_), matches.games);
  reserve_time();
  save_if_due();
}

// `share` of the budget is spent, and this rating gets `portion` of the time for all of them.
void Trainer::rate(double share, double portion, int64_t most_games) {
  const double whole_run = clock_.seconds() / share;
  rater_.rate(current_snapshot(), current_model(), evaluator_,
              whole_run * settings_.matches.rating_share * portion, most_games);
}

void Trainer::play_classic_match(int depth, int games) {
  if (games == 0 || (learner_->steps() == 0 && settings_.start_from.empty())) return;
  const StrengthMatch match = play_classic(
      settings_, {learner_->steps(), depth, games, [this] { return clock_.is_all_time_up(); }},
      evaluator_, run_.stop);
  if (run_.stop) return;
  progress_.last_match = match;
  classic_seconds_ = final_classic_seconds(match, settings_, *evaluator_);
  run_.folder.log_metrics("strength", progress_.totals.games,
                          {{"games", progress_.totals.games},
                           {"seconds", clock_.seconds()},
                           {"cpu_seconds", clock_.cpu_seconds()},
                           {"depth", depth},
                           {"score", score_estimate(match.tally.pairs)}});
  run_.console.say(strength_text(match) + ".");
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
    save_if_due();
    rate(1, kFinalRatingPortion, matches.most_final_rating_games());
    play_classic_match(final_classic_depth(progress_.last_match, settings_), matches.final_games);
  }
  progress_.finished_budget = run_.stop ? "" : clock_.budget_text();
  save();
}

}  // namespace gipfel
