#include "training/progress_matches.h"

#include "training/classic_matches.h"

namespace gipfel {
namespace {

// The last rating is the run's answer, so it gets this share of the time for all ratings.
constexpr double kFinalPortion = 0.5;
constexpr int64_t kFirstEarlySteps = 16;
constexpr double kHarmlessSeconds = 15;

}  // namespace

ProgressMatches::ProgressMatches(TrainContext& context, const RunModel& model, Publisher& publisher,
                                 const RoundSource& source)
    : context_(context),
      settings_(context.settings.matches),
      model_(model),
      publisher_(publisher),
      source_(source),
      rater_(context.settings, context.run, context.progress.rating) {
  TrainProgress& progress = context.progress;
  if (context.settings.budget.seconds > 0 && settings_.count > 0)
    classic_seconds_ =
        final_classic_seconds(progress.classic, context.settings, *publisher.network(),
                              thread_count(context.run.cluster));
  reserve_time();
  // A raised budget spreads the matches anew.
  progress.matches_played = static_cast<int>(
      std::min<double>(progress.matches_played, context.share_done() * settings_.count));
}

void ProgressMatches::begin() {
  const TrainProgress& progress = context_.progress;
  context_.run.note_provenance(Provenance::current(true),
                               fmt::format("after game {}", progress.totals.games));
  const Model model = model_.current();
  if (settings_.count > 0) {
    rater_.begin(snapshot(), model);
    return;
  }
  // Monitor plays against the start, to see which rules the model still knows. If that file is
  // missing, the present model stands in, as long as it has forgotten none.
  const Path start = context_.run.folder / kStartFile;
  if (!exists(start) && !progress.start_rules.empty() && progress.forgotten_rules.empty() &&
      progress.rating.snapshots.empty())
    save_model(start, model, smallest_storage(model.shape));
}

void ProgressMatches::play_if_due() {
  TrainProgress& progress = context_.progress;
  const double share = context_.share_done();
  const int due = static_cast<int>(std::min(share, 1.0) * settings_.count);
  const int played = std::exchange(progress.matches_played, std::max(progress.matches_played, due));
  if (due >= settings_.count || settings_.count == 1 || context_.should_stop()) return;
  // Random weights are soon left so far behind that only snapshots between can measure the gap.
  const auto& snapshots = progress.rating.snapshots;
  const bool is_early = played == 0 && context_.settings.start_from.empty() &&
                        snapshots.size() <= ProgressMatchSettings::kMostEarly &&
                        model_.steps() >= std::max(kFirstEarlySteps, 2 * snapshots.back().steps);
  if (played >= due && !is_early) return;
  if (!is_overspent(share))
    rate(share, (1 - kFinalPortion) / (settings_.count - 1), settings_.rating_games);
  if (played < due)
    play_against_classic(next_classic_depth(progress.classic, context_.settings), settings_.games);
  reserve_time();
}

void ProgressMatches::play_final() {
  if (context_.run.stop || context_.settings.budget.pause_at < 1 || settings_.count == 0) return;
  context_.run.save_if_due();
  rate(1, kFinalPortion, settings_.most_final_rating_games());
  play_against_classic(final_classic_depth(context_.progress.classic, context_.settings),
                       settings_.final_games);
}

Snapshot ProgressMatches::snapshot() const {
  return {model_.steps(), context_.progress.totals.games, context_.clock.cpu_seconds()};
}

void ProgressMatches::play(const std::function<void(const Workers&)>& games) {
  publisher_.publish();
  const Workers workers = source_.workers();
  context_.accounts.rating.charge(
      workers.parallel, [&](const ParallelFor& charged) { games({workers.cluster, charged}); });
}

double ProgressMatches::seconds_for_all_ratings(double share_done) const {
  return context_.clock.seconds() / share_done * settings_.rating_share;
}

// On a GPU, or against a slow opponent, even the fewest games can take far longer than planned.
// Half of the time is there from the start, for the early snapshots.
bool ProgressMatches::is_overspent(double share_done) const {
  return context_.progress.rating.seconds() >
         seconds_for_all_ratings(share_done) * (1 + share_done) / 2 + kHarmlessSeconds;
}

// This rating gets `portion` of the time for all of them.
void ProgressMatches::rate(double share_done, double portion, int64_t most_games) {
  const double seconds = seconds_for_all_ratings(share_done) * portion;
  play([&](const Workers& workers) {
    rater_.rate(snapshot(), model_.for_users(), {seconds, most_games, workers, share_done == 1});
  });
}

void ProgressMatches::play_against_classic(int depth, int games) {
  const TrainSettings& settings = context_.settings;
  RunContext& run = context_.run;
  if (games == 0 || (model_.steps() == 0 && settings.start_from.empty())) return;
  ClassicMatch match;
  play([&](const Workers& workers) {
    const auto is_out_of_time = [this] { return context_.clock.is_all_time_up(); };
    match = play_classic(settings, {model_.steps(), depth, games, is_out_of_time, workers},
                         settings.shared_evaluator(model_.current(), run.cluster), run);
  });
  if (run.stop) return;
  context_.progress.classic = match;
  classic_seconds_ =
      final_classic_seconds(match, settings, *publisher_.network(), thread_count(run.cluster));
  run.log_metrics("strength", context_.progress.totals.games,
                  {{"games", context_.progress.totals.games},
                   {"seconds", context_.clock.seconds()},
                   {"cpu_seconds", context_.clock.cpu_seconds()},
                   {"depth", depth},
                   {"score", score_estimate(match.match_tally.pairs)}});
  run.say(classic_match_text(match) + ".");
}

void ProgressMatches::reserve_time() {
  const RatingHistory& rating = context_.progress.rating;
  const double game = std::max(rating.seconds_per_game(false),
                               settings_.opponent.empty() ? 0 : rating.seconds_per_game(true));
  const double seconds =
      std::min(context_.settings.budget.seconds * settings_.rating_share * kFinalPortion,
               game * static_cast<double>(settings_.most_final_rating_games()));
  context_.clock.reserve(settings_.count > 0 ? seconds : 0, classic_seconds_);
}

}  // namespace gipfel
