#include "training/publisher.h"

#include "arena/contenders.h"
#include "models/any_model.h"
#include "selfplay/cluster.h"

namespace gipfel {

Publisher::Publisher(TrainContext& context, const RunModel& model)
    : context_(context), model_(model) {
  copy_weights();
  publish();
}

void Publisher::copy_weights() {
  try {
    context_.accounts.publishing.charge(
        [&] { check_model(unpublished_.emplace(model_.current())); });
  } catch (const Error& error) {
    throw Diverged(
        "training has diverged by step {}: {}. The last saved model and checkpoint are intact; "
        "resume with a lower training.learning_rate",
        model_.steps(), error.what());
  }
}

void Publisher::publish() {
  if (!unpublished_) return;
  const Inference inference = context_.settings.playing_inference();
  const Device device = context_.settings.device;
  context_.accounts.publishing.charge([&, &model = *unpublished_] {
    auto evaluator = make_evaluator(model, inference, device);
    if (network_) {
      network_->replace(std::move(evaluator));
    } else {
      network_ = std::make_shared<LatestEvaluator>(std::move(evaluator));
    }
    if (Cluster* const cluster = context_.run.cluster)
      cluster->share(network_,
                     network_bytes(model, inference, device, smallest_storage(model.shape)));
  });
  unpublished_.reset();
}

}  // namespace gipfel
