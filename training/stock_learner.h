#pragma once

#include <memory>

#include "models/model.h"
#include "training/batch.h"

namespace gipfel {

// The plain way to train: fp32 autograd through every weight, and LibTorch's own AdamW over the
// whole table. It is the benchmark's baseline, and the tests check Learner's AdamW against it.
class StockLearner {
 public:
  StockLearner(const Model& model, const TrainingSettings& settings);
  ~StockLearner();

  // Takes the same symmetries from `random` as Learner does.
  Losses learn(std::span<const Sample* const> batch, Random& random);
  Model model() const;

 private:
  struct Torch;
  std::unique_ptr<Torch> torch_;
};

}  // namespace gipfel
