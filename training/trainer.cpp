#include "training/trainer.h"

#include "base/limits.h"

namespace gipfel {

void Trainer::check(const TrainSettings& settings, RunContext& run,
                    const std::optional<Checkpoint>& last, const TrainProgress& progress) {
  if (last && settings.network.potentials && !last->model.shape.potentials) {
    throw Error(
        "{}: its network has no inputs for potentials, which these rules or shards have; start a "
        "new run with --out, and add --set {}",
        run.folder.string(), shell_word("start_from=" + run.folder.string()));
  }
  settings.training.window.check_fits(usable_megabytes());
  const RoundSource source(settings, run);  // Making it checks the disk budget.
  source.check_outside_shards(progress.cursor);
  if (settings.matches.count > 0) Rater::check(settings, run, progress.rating);
}

void Trainer::train() {
  if (!model_.has_checkpoint()) context_.run.save();
  if (context_.is_finished()) return;
  const bool had_finished = !std::exchange(context_.progress.finished_budget, "").empty();
  const int64_t steps_before = model_.steps();
  matches_.begin();
  learn_from_rounds();
  if (!had_finished || model_.steps() > steps_before) {
    monitor_.check();
    matches_.play_final();
  }
  if (!context_.run.stop) context_.progress.finished_budget = context_.clock.budget_text();
}

void Trainer::learn_from_rounds() {
  const auto end_selfplay = [](RoundSource* source) { source->end_selfplay(); };
  const std::unique_ptr<RoundSource, decltype(end_selfplay)> guard(&source_, end_selfplay);
  const SelfplayHooks hooks{publisher_.network(), [this] { return context_.should_stop(); },
                            [this] { monitor_.show_progress(); }};
  // An empty round takes the steps that a stop left over.
  absorb({.games = {}, .is_stored = true, .after = context_.progress.cursor});
  while (context_.should_stop() ? source_.has_games_waiting()
                                : context_.share_done() < context_.settings.budget.pause_at) {
    monitor_.show_progress();
    absorb(source_.next(context_.progress, replay_.window().size(), hooks));
    monitor_.check_if_due();
    matches_.play_if_due();
    context_.accounts.storing.charge([&] { context_.run.save_if_due(); });
  }
}

// While this thread learns, the actors store the round and publish the last round's weights.
void Trainer::absorb(const Round& round) {
  context_.progress.add(round.games, round.after);
  Json learning;
  const ParallelFor threads = source_.workers().parallel;
  const auto learn = [&](const ParallelFor& on) { learning = replay_.learn(round, on); };
  const auto store = [&](const ParallelFor& on) { source_.write(round, on); };
  threads(3, [&](size_t task) {
    if (task == 0) context_.accounts.learning.charge(threads, learn);
    if (task == 1) publisher_.publish();
    if (task == 2) context_.accounts.storing.charge(threads, store);
  });
  source_.count_on_disk(round);
  if (!learning.empty()) publisher_.copy_weights();
  if (!source_.has_round_waiting()) publisher_.publish();
  if (!learning.empty())
    model_.set_temperature(suited_temperature(*publisher_.network(), replay_.ruled_positions()));
  if (context_.settings.is_lockstep()) {  // A resumed run would play with that temperature at once.
    publisher_.copy_weights();
    publisher_.publish();
  }
  monitor_.log_round(round, learning);
}

TrainProgress Trainer::progress() const {
  TrainProgress now = context_.progress;
  now.seconds = context_.clock.seconds();
  now.cpu_seconds = context_.clock.cpu_seconds();
  return now;
}

}  // namespace gipfel
