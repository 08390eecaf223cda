#pragma once

#include <deque>

#include "models/line/gradient_pass.h"
#include "models/network/torch_network.h"
#include "training/adamw.h"
#include "training/learner.h"

namespace gipfel {

// What one step of the optimiser needs to know of its batch.
struct BatchGradients {
  std::vector<at::Tensor> tensors;  // These are in the order of Optimiser::autograd_weights().
  TorchNetwork::InputMeans input_means;
  std::vector<LinePass*> passes;  // These hold the gradients of the tables that autograd lacks.
};

// AdamW, with two changes. A table's rows stand still unless the batch touched them. And a dense
// layer is updated as if its inputs were centred on their means: inputs that come from ReLUs are
// never negative, so plain Adam moves all of a unit's weights one way, and soon kills the unit.
class Optimiser {
 public:
  // With `has_line_passes`, LinePass computes the tables' gradients, and autograd does not.
  Optimiser(const TorchNetwork& network, const OptimiserState& state, bool has_line_passes);

  const std::vector<at::Tensor>& autograd_weights() const { return autograd_weights_; }
  LinePass make_line_pass() const;

  void step(const BatchGradients& gradients, double learning_rate, double weight_decay,
            const ParallelFor& parallel);

  int64_t steps() const { return steps_; }
  OptimiserState state(std::string_view suffix) const;

 private:
  struct Parameter {
    std::string name;
    bool is_table = false;
    at::Tensor weights;
    at::Tensor means;
    at::Tensor squares;

    void update(const at::Tensor& gradient, const AdamStep& step) const;
    void update_touched(const at::Tensor& gradient, const AdamStep& step) const;
  };

  void update_autograd(size_t number, const BatchGradients& gradients, const AdamStep& step) const;
  void update_centred(const std::string& layer, const BatchGradients& gradients,
                      const AdamStep& step) const;

  NetworkShape shape_;
  int64_t steps_;
  std::vector<Parameter> autograd_;
  std::vector<at::Tensor> autograd_weights_;
  std::vector<Parameter> line_tables_;       // These are in the order of LinePass::tables.
  std::deque<AlignedVector<float>> memory_;  // The line tables' tensors lie in this.
};

}  // namespace gipfel
