#include "training/run_model.h"

#include <utility>

#include "models/default_model.h"
#include "models/network/counters.h"
#include "training/continuation.h"
#include "training/unseen_counts.h"

namespace gipfel {

RunModel::RunModel(TrainContext& context, std::optional<Checkpoint> last)
    : context_(context), has_checkpoint_(last.has_value()) {
  const Checkpoint start = last ? std::move(*last) : starting_point();
  const TrainSettings& settings = context.settings;
  learner_ = std::make_unique<Learner>(start.model, start.optimiser, settings.training,
                                       device_for(settings.network, settings.device));
  temperature_ = start.model.policy_temperature;
  if (const bool is_random = settings.start_from.empty(); is_random || !has_checkpoint_)
    context.progress.start_unseen = unseen_counts(start.model, is_random);
  if (!has_checkpoint_) {
    context.progress.start_rules = RulesNames(start.model.rules.begin(), start.model.rules.end());
    earlier_ = settings.start_record;
    return;
  }
  if (start.model.training || !settings.start_from.empty()) earlier_ = training_record(start.model);
  if (start.model.training) earlier_.samples -= context.progress.totals.samples;
  // The model's file may be damaged, or ahead of the checkpoint.
  save_model(context.run.folder / kModelFile, for_users());
}

Checkpoint RunModel::starting_point() const {
  const TrainSettings& settings = context_.settings;
  Checkpoint start{settings.start_model(), {}, {}};
  const auto run = settings.start_run();
  if (!run || !exists(*run / kCheckpointFile)) return start;
  try {
    Checkpoint earlier = load_checkpoint(*run / kCheckpointFile);
    if (earlier.model.shape == start.model.shape) start.optimiser = std::move(earlier.optimiser);
    start.optimiser.steps = 0;  // The steps are this run's own, for its warm-up and its results.
  } catch (const Error& error) {
    context_.run.warn(fmt::format("{}. The optimiser starts afresh", error.what()));
  }
  return start;
}

Model RunModel::current() const {
  const TrainSettings& settings = context_.settings;
  const TrainProgress& progress = context_.progress;
  Model model = learner_->model();
  model.rules = learned_rules(steps() > 0 ? progress.rules : RulesNames(), progress.start_rules,
                              progress.forgotten_rules);
  model.policy_temperature = temperature_;
  model.training = {earlier_.samples + progress.totals.samples,
                    std::max(earlier_.learning_rate, settings.training.learning_rate),
                    settings.training.batch, settings.selfplay.simulations};
  return model;
}

Model RunModel::for_users() const {
  Model model = current();
  fill_unseen_counts(model, context_.progress.start_unseen,
                     learner_->optimiser(kCounterTable).squares);
  return model;
}

void RunModel::revive(std::span<const AnyPosition> positions, Random& random) {
  const auto revive_units = context_.settings.network.family().revive;
  if (revive_units == nullptr) return;
  Model model = learner_->model();
  if (revive_units(model, positions, random) > 0) learner_->set_weights(model);
}

// A checkpoint that says that the run is over must not be ahead of the model. But the first
// checkpoint is written first, since a model with none beside it is never overwritten.
void RunModel::write_files(const std::string& state) {
  const Path& folder = context_.run.folder;
  if (has_checkpoint_) save_model(folder / kModelFile, for_users());
  save_checkpoint(folder / kCheckpointFile, {current(), learner_->optimiser(), state});
  if (!std::exchange(has_checkpoint_, true)) save_model(folder / kModelFile, for_users());
}

}  // namespace gipfel
