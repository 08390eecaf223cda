#pragma once

#include <memory>

#include "models/model.h"
#include "models/network/device.h"
#include "training/batch.h"

namespace gipfel {

// The moments are named as the weights are. They may be empty before the first step.
struct OptimiserState {
  int64_t steps = 0;
  Tensors means;
  Tensors squares;
};

// The threads that share a step. The batch is cut into slices for about `count` of them.
struct LearnerThreads {
  ParallelFor parallel = on_this_thread;
  int count = 1;
};

// On the CPU, a `line` network's tables have gradient kernels of their own. A GPU uses autograd for
// everything, and tests can ask for that path on the CPU.
enum class Gradients : uint8_t { kQuickest, kAutograd };

// A network in training, with its optimiser.
class Learner {
 public:
  // `device` must be resolved.
  Learner(const Model& model, const OptimiserState& optimiser, const TrainingSettings& settings,
          Device device, Gradients gradients = Gradients::kQuickest);
  ~Learner();

  // Takes one step of the optimiser, and returns the losses from before it.
  Losses learn(std::span<const Sample* const> batch, double learning_rate, Random& random,
               const LearnerThreads& threads = {});
  Losses measure(std::span<const Sample* const> samples, Random& random,
                 const LearnerThreads& threads = {}) const;

  // The optimiser keeps its state. The model must have the same shape.
  void set_weights(const Model& model);

  int64_t steps() const;
  // Returns the shape and the weights. The caller fills in the rest.
  Model model() const;
  // Returns the moments of the weights whose names end in `suffix`.
  OptimiserState optimiser(std::string_view suffix = "") const;

 private:
  class Torch;
  std::unique_ptr<Torch> torch_;
};

}  // namespace gipfel
