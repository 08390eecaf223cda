#pragma once

#include "selfplay/latest_evaluator.h"
#include "training/run_model.h"

namespace gipfel {

// Hands the learner's weights to the actors, on every rank. That takes two calls, so that another
// thread can quantise the weights while the learner goes on.
class Publisher {
 public:
  // Publishes the model as it starts.
  Publisher(TrainContext& context, const RunModel& model);

  // Throws Diverged if the weights are out of range.
  void copy_weights();
  // Does nothing if no weights were copied since the last call.
  void publish();

  const std::shared_ptr<LatestEvaluator>& network() const { return network_; }

 private:
  TrainContext& context_;
  const RunModel& model_;
  std::optional<Model> unpublished_;
  std::shared_ptr<LatestEvaluator> network_;
};

}  // namespace gipfel
