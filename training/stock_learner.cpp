#include "training/stock_learner.h"

#include <torch/optim/adamw.h>
#include <torch/types.h>

#include "models/network/torch_network.h"
#include "models/torch_evaluator.h"
#include "training/adamw.h"

namespace gipfel {

struct StockLearner::Torch {
  std::unique_ptr<TorchNetwork> network;
  std::unique_ptr<torch::optim::AdamW> optimiser;
  TrainingSettings settings;
};

StockLearner::StockLearner(const Model& model, const TrainingSettings& settings)
    : torch_(std::make_unique<Torch>()) {
  torch_->network = make_torch_network(model, Device::kCpu);
  torch_->settings = settings;
  std::vector<at::Tensor> parameters;
  for (const auto& [name, weights] : torch_->network->parameters())
    parameters.push_back(weights.requires_grad_());
  torch_->optimiser = std::make_unique<torch::optim::AdamW>(
      parameters, torch::optim::AdamWOptions(settings.learning_rate)
                      .betas({AdamStep::kBeta1, AdamStep::kBeta2})
                      .eps(AdamStep::kEpsilon)
                      .weight_decay(settings.weight_decay));
}

StockLearner::~StockLearner() = default;

Losses StockLearner::learn(std::span<const Sample* const> batch, Random& random) {
  torch_->optimiser->zero_grad();
  const Batch whole(batch, random.next(), torch_->network->shape().potentials);
  const at::Tensor outputs =
      torch_->network->forward(whole.inputs(), at::kFloat, nullptr).contiguous();
  const at::Tensor gradient = at::empty_like(outputs.detach());
  const Losses losses =
      whole.score_all(outputs.data_ptr<float>(), torch_->settings,
                      1 / static_cast<float>(batch.size()), gradient.data_ptr<float>());
  outputs.backward(gradient);
  const at::Tensor quick = torch_->network->forward_quick(whole.inputs(), at::kFloat, nullptr);
  if (quick.defined()) {
    const at::Tensor errors = at::empty_like(quick.detach());
    whole.value_gradients(quick.data_ptr<float>(), 1 / static_cast<float>(batch.size()),
                          errors.data_ptr<float>());
    quick.backward(errors);
  }
  torch_->optimiser->step();
  return losses;
}

Model StockLearner::model() const {
  Model model{torch_->network->shape(), {}, {}};
  for (const auto& [name, weights] : torch_->network->parameters())
    model.tensors[name] = from_torch(weights);
  return model;
}

}  // namespace gipfel
