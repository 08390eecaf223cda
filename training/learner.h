#pragma once

#include <memory>

#include "models/model.h"
#include "models/network/device.h"
#include "training/batch.h"

namespace gipfel {

struct OptimiserState {
  int64_t steps = 0;
  Tensors means;  // named as the weights are; may be empty before the first step
  Tensors squares;
};

// How a step is shared out.
struct LearnerThreads {
  ParallelFor parallel = on_this_thread;
  int count = 1;  // The batch is cut for about this many.
};

// A network in training, with its optimiser.
class Learner {
 public:
  // `device` is a resolved one.
  Learner(const Model& model, const OptimiserState& optimiser, const TrainingSettings& settings,
          Device device);
  ~Learner();

  // One step of the optimiser. Returns the losses from before it.
  Losses learn(std::span<const Sample* const> batch, double learning_rate, Random& random,
               const LearnerThreads& threads = {});
  Losses measure(std::span<const Sample* const> samples, Random& random,
                 const LearnerThreads& threads = {}) const;

  int64_t steps() const;
  // Its list of rules is left for the caller to fill.
  Model model() const;
  OptimiserState optimiser() const;

 private:
  class Torch;
  std::unique_ptr<Torch> torch_;
};

}  // namespace gipfel
