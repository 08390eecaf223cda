#include "training/monitor.h"

#include "arena/contenders.h"
#include "base/numbers.h"
#include "base/usage.h"
#include "core/text/rules_text.h"
#include "diagnosis/game_scores.h"
#include "diagnosis/suite_scores.h"
#include "training/rater.h"

namespace gipfel {
namespace {

// Giving memory back holds up every thread that allocates.
constexpr double kSecondsBetweenTrims = 1;
// Checks are at least this share of the budget apart, and take at most this share of the time.
constexpr double kCheckInterval = 0.05;
constexpr double kMostCheckingShare = 0.01;

// A model has forgotten a rule set if it scores less than this there against its start. An equal
// model does so in about one such match of 500.
constexpr double kLeastScore = 0.25;
constexpr uint64_t kForgettingPairs = 16;

Contender quick_contender(const TrainContext& context, const Model& model) {
  constexpr int kSimulations = 4;
  PlayerSettings player;
  player.simulations = kSimulations;
  return make_search_contender(player,
                               context.settings.shared_evaluator(model, context.run.cluster));
}

// Returns the simulations a second since the run's start. A round has no speed of its own, since
// its games may have waited. Games that come from shards are no measure of this run's speed.
std::optional<double> mean_speed(const TrainContext& context, double seconds) {
  if (!context.settings.shards.empty()) return std::nullopt;
  return static_cast<double>(context.progress.totals.simulations) / seconds;
}

}  // namespace

Monitor::Monitor(TrainContext& context, const RunModel& model, const Replay& replay,
                 const RoundSource& source)
    : context_(context), model_(model), replay_(replay), source_(source) {
  const TrainSettings& settings = context.settings;
  if (model.has_checkpoint())
    context.run.say(fmt::format("It has had {} games and {}.", context.progress.totals.games,
                                rough_duration(context.progress.seconds)));
  if (settings.had_pie)
    context.run.warn(
        "training plays the rules without the pie rule; the same model serves with it");
  const auto mix = settings.rules.names();
  warn_of_blended_rules(settings.plays() ? RulesNames(mix.begin(), mix.end()) : RulesNames());
}

// Considers the rules that have been played together with those `to_come`.
void Monitor::warn_of_blended_rules(RulesNames to_come) const {
  to_come.insert(context_.progress.rules.begin(), context_.progress.rules.end());
  const RulesNames blended = blended_rules(to_come);
  if (blended.empty()) return;
  context_.run.warn(
      fmt::format("the network sees only the position, and cannot tell these rules apart: {}. It "
                  "learns a blend, and records none of them as learned. Train a model for each",
                  join({blended.begin(), blended.end()}, "; ")));
}

void Monitor::show_progress() const {
  context_.run.show_progress(context_.share_done(), [&] {
    const TrainProgress& progress = context_.progress;
    const std::string games = rough_count(static_cast<double>(progress.totals.games)) + " games";
    const auto losses = progress.losses.training();
    if (!losses) return fmt::format("{} | gathering samples: {}", games, replay_.window().size());
    const auto speed = mean_speed(context_, context_.clock.seconds());
    return fmt::format("{} | {}loss: policy {:.3f}, value {:.3f}", games,
                       speed ? rough_count(*speed) + " sims/s | " : "", losses->policy_loss,
                       losses->value_loss);
  });
}

void Monitor::log_round(const Round& round, const Json& learning) {
  if (round.games.empty()) return;
  const TrainProgress& progress = context_.progress;
  constexpr ptrdiff_t kScoredGames = 32;
  newest_games_.assign(round.games.end() - std::min(kScoredGames, std::ssize(round.games)),
                       round.games.end());
  if (std::exchange(rules_seen_, progress.rules.size()) != progress.rules.size())
    warn_of_blended_rules({});
  if (since_trim_.seconds() >= kSecondsBetweenTrims) {
    release_free_memory();
    since_trim_.lap();
  }
  if (!is_logged(round.after.own_rounds + round.after.outside_shards)) return;
  Json metrics{{"games", progress.totals.games},
               {"samples", progress.totals.samples},
               {"window", replay_.window().size()}};
  metrics.update(game_metrics(round.games));
  const double seconds = context_.clock.seconds();
  if (const auto speed = mean_speed(context_, seconds)) metrics["simulations_per_second"] = *speed;
  metrics.update(learning);
  metrics["memory_megabytes"] = resident_megabytes();
  metrics["seconds"] = seconds;
  metrics["cpu_seconds"] = context_.clock.cpu_seconds();
  context_.run.log_metrics("round", progress.totals.games, metrics);
}

void Monitor::check_if_due() {
  if (context_.share_done() >= checked_at_ + kCheckInterval && !context_.should_stop() &&
      since_check_.seconds() >= check_seconds_ / kMostCheckingShare)
    check();
}

void Monitor::check() {
  if (model_.steps() == 0 || context_.run.stop) return;
  since_check_.lap();
  const Workers workers = source_.workers();
  context_.accounts.rating.charge(workers.parallel, [&](const ParallelFor& charged) {
    const Model model = model_.current();
    const Contender now = quick_contender(context_, model);
    context_.run.log_metrics("diagnosis", context_.progress.totals.games,
                             diagnosis(model, *now.evaluator));
    find_forgotten_rules(now, {workers.cluster, charged});
  });
  checked_at_ = context_.share_done();
  check_seconds_ = since_check_.lap();
}

Json Monitor::diagnosis(const Model& model, const Evaluator& evaluator) {
  TrainProgress& progress = context_.progress;
  Json metrics{{"games", progress.totals.games},
               {"seconds", context_.clock.seconds()},
               {"cpu_seconds", context_.clock.cpu_seconds()},
               {kTemperatureKey, model.policy_temperature}};
  if (const auto live_shares = model.shape.family().live_shares; live_shares != nullptr) {
    progress.live_share =
        std::ranges::min(live_shares(model, replay_.positions()), {}, &LiveShare::share).share;
    metrics["live_share"] = *progress.live_share;
  }
  for (const WeightedRules& entry : context_.settings.rules.entries) {
    if (const auto path = shipped_suite(entry.rules); path && !suite_)
      suite_ = load_suite(path->string());
  }
  if (suite_) metrics.update(figures_of(score_suite(evaluator, *suite_)));
  if (!newest_games_.empty())
    metrics["newest_games"] =
        score_games(evaluator, newest_games_, context_.settings.training.td_lambda);
  return metrics;
}

void Monitor::find_forgotten_rules(const Contender& now, const Workers& workers) {
  TrainProgress& progress = context_.progress;
  auto unplayed = learned_rules(progress.rules, progress.start_rules, {});
  std::erase_if(unplayed, [&](const std::string& name) { return progress.rules.contains(name); });
  if (unplayed.empty()) return;
  RulesNames forgotten(unplayed.begin(), unplayed.end());
  std::array sides{now, now};
  try {
    sides[1] = quick_contender(context_, load_model(context_.run.folder / kStartFile));
  } catch (const Error& error) {
    context_.run.warn(fmt::format("{}. The model lists only this run's rules", error.what()));
    unplayed.clear();
  }
  for (const std::string& name : unplayed) {
    PairSettings pairs;
    pairs.rules.entries = {{parse_rules(name)}};
    Tally tally;
    const auto finish = [&](const PlayedPair& pair) {
      tally.add(pair);
      return true;
    };
    run_pairs(context_.run, pairs, sides,
              {.end = kForgettingPairs, .finish = finish, .workers = workers});
    if (context_.run.stop) return;
    if (tally.pairs.score() >= kLeastScore) forgotten.erase(name);
  }
  progress.forgotten_rules = forgotten;
}

}  // namespace gipfel
