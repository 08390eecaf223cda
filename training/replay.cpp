#include "training/replay.h"

#include <numeric>

#include "core/text/rules_text.h"

namespace gipfel {
namespace {

constexpr size_t kMeasuredSamples = 1024;
// A run that has spent this share of its budget learns even from a window that is too small.
constexpr double kLatestStart = 0.25;
// A checkpoint's header has limited room, so after a resume older blocks than these count as spent.
constexpr size_t kMostSavedBlocks = 20'000;
constexpr int64_t kStepsBetweenRevivals = 512;
// The losses are averaged over about this many games, since one game's can be ten times another's.
constexpr double kSmoothingGames = 200;
// A measurement takes few samples, so it is worth no more than this many games.
constexpr double kMostGamesInMeasure = 50;

template <GameType G>
void add_random_positions(const Rules& rules, Random& random, std::vector<AnyPosition>& positions) {
  constexpr int kCount = 256;
  typename G::TurnList list;
  auto position = G::start(rules);
  for (int i = 0; i < kCount; ++i) {
    list.generate(rules, position);
    const bool is_over = list.size() == 0 || list.winning_turn();
    positions.emplace_back(list.settled());
    position = is_over ? G::start(rules) : play(position, list[random.below(list.size())]);
  }
}

}  // namespace

Replay::Replay(TrainContext& context, RunModel& model, const RoundSource& source)
    : context_(context), model_(model), source_(source), window_(context.settings.training.window) {
  if (!context.is_finished()) source.refill(window_, context.progress);
  if (!context.is_finished() && context.progress.totals.games == 0 &&
      !context.settings.is_lockstep())
    source.inherit(window_);
  context.clock.resume_from(context.progress);
  released_at_ = context.share_done();
}

std::vector<AnyPosition> Replay::positions() const {
  std::vector<AnyPosition> positions;
  for (const Sample* sample : window_.spread(kMeasuredSamples)) {
    positions.push_back(sample->stacks == nullptr ? AnyPosition(sample->position)
                                                  : AnyPosition(*sample->stacks));
  }
  return positions;
}

std::vector<RuledPosition> Replay::ruled_positions() const {
  std::vector<RuledPosition> positions;
  for (const Sample* sample : window_.spread(kMeasuredSamples / 4)) {
    positions.push_back({sample->rules, sample->stacks == nullptr ? StackPosition(sample->position)
                                                                  : *sample->stacks});
  }
  return positions;
}

// The replays that are left are spread over what is left of the budget, if the window would keep
// their games for longer. So the last games are learned from as often as the first. Returns whether
// the budget has ended, and all replays are due.
bool Replay::release_replays() {
  const double share = std::min(context_.share_done(), 1.0);
  if (model_.steps() == 0 && share < kLatestStart &&
      window_.size() < context_.settings.training.window.min_samples)
    return false;
  const double before = std::exchange(released_at_, share);
  window_.release_replays(context_.progress.totals.samples,
                          share == 1 ? 1 : (share - before) / (1 - before));
  return share == 1;
}

LearnerThreads Replay::learner_threads(const ParallelFor& parallel) const {
  int count = thread_count();
  if (source_.is_playing()) {
    const int wanted = context_.settings.learner_threads(thread_count(context_.run.cluster));
    count = std::min(count, wanted * (source_.has_round_waiting() ? 2 : 1));
  }
  return count == 1 ? LearnerThreads() : LearnerThreads{parallel, count};
}

// A unit may be idle in this run's games and still serve other rules that the model knows.
void Replay::revive(Random& random) {
  auto probes = positions();
  for (const std::string& name : context_.progress.start_rules) {
    const Rules rules = parse_rules(name);
    with_game_type(rules, [&]<GameType G>(G) { add_random_positions<G>(rules, random, probes); });
  }
  model_.revive(probes, random);
}

Json Replay::learn(const Round& round, const ParallelFor& parallel) {
  const TrainingSettings& training = context_.settings.training;
  const GameStats& totals = context_.progress.totals;
  if (!round.games.empty())
    window_.add_newest({round.games, training.td_lambda, training.held_out_share, parallel},
                       training.reuse);
  const bool is_last = release_replays();

  const Stopwatch clock;
  const LearnerThreads threads = learner_threads(parallel);
  const auto by_block = window_.replays_left();
  const auto left = static_cast<double>(std::reduce(by_block.begin(), by_block.end()));
  const double quota = std::max(left, training.reuse * static_cast<double>(totals.samples));
  Random random(derive_seed(~static_cast<uint64_t>(context_.settings.seed), model_.steps()));
  Losses losses;
  double rate = 0;
  // Only a run that would otherwise take no step at all takes one on less than a batch.
  const auto least = [&] { return is_last && model_.steps() == 0 ? 1 : training.batch; };
  const bool is_lockstep = context_.settings.is_lockstep();
  for (int64_t due = window_.replays_due();
       due >= least() && (is_lockstep || !context_.should_stop()); due -= training.batch) {
    if (model_.steps() % kStepsBetweenRevivals == 0) revive(random);
    // Under a budget in counts, the schedule follows the replays, which lag behind the games.
    const double replayed = 1 - (left - static_cast<double>(losses.samples)) / quota;
    rate = scheduled_rate(training, model_.steps(),
                          std::max(context_.count_share() * replayed, context_.clock.time_share()));
    losses += model_.learner().learn(window_.sample(std::min<int64_t>(due, training.batch), random),
                                     rate, random, threads);
  }
  if (is_lockstep) {
    window_.postpone_due_replays();
    released_at_ = std::min(context_.share_done(), 1.0);
  }
  if (!round.games.empty() || losses.samples > 0) {
    std::vector<int64_t>& saved = context_.progress.replays_left = window_.replays_left();
    saved.resize(std::min(saved.size(), kMostSavedBlocks));
  }
  if (losses.samples == 0) return Json::object();
  const double speed = static_cast<double>(losses.samples) / clock.seconds();

  const auto unseen = window_.unseen(kMeasuredSamples);
  const double held_out_games =
      training.held_out_share * static_cast<double>(totals.games_in(window_.size()));
  update_losses(losses,
                unseen.empty() ? Losses() : model_.learner().measure(unseen, random, threads),
                held_out_games + (is_last ? 0 : static_cast<double>(round.games.size())));
  Json metrics{{"steps", model_.steps()}, {"learning_rate", rate}, {"samples_per_second", speed}};
  metrics.update(context_.progress.losses);
  return metrics;
}

void Replay::update_losses(const Losses& training, const Losses& unseen, double unseen_games) {
  const double weight = std::clamp(unseen_games, 1.0, kMostGamesInMeasure) / kSmoothingGames;
  const auto smoothed = [&](const std::optional<MeanLosses>& old, const Losses& sums) {
    const auto samples = static_cast<double>(sums.samples);
    const MeanLosses now{sums.policy / samples, sums.value / samples};
    if (!old) return now;
    return MeanLosses{std::lerp(old->policy_loss, now.policy_loss, weight),
                      std::lerp(old->value_loss, now.value_loss, weight)};
  };
  LatestLosses& latest = context_.progress.losses;
  const MeanLosses mean = smoothed(latest.training(), training);
  latest.policy_loss = mean.policy_loss;
  latest.value_loss = mean.value_loss;
  if (unseen.samples > 0) latest.held_out = smoothed(latest.held_out, unseen);
}

}  // namespace gipfel
