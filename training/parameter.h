#pragma once

#include <ATen/TensorOperators.h>
#include <ATen/core/Tensor.h>

#include <string>

#include "training/adamw.h"

namespace gipfel {

// A tensor of weights with its optimiser's moments. Updates need autograd turned off.
struct Parameter {
  std::string name;
  at::Tensor weights;
  at::Tensor means;
  at::Tensor squares;

  void update_by_adamw(const at::Tensor& gradient, const AdamStep& step) const {
    means.lerp_(gradient, 1 - AdamStep::kMeanKept);
    squares.mul_(AdamStep::kSquareKept).addcmul_(gradient, gradient, 1 - AdamStep::kSquareKept);
    weights.mul_(step.weight_kept).addcdiv_(means, squares.sqrt().add_(step.epsilon), -step.rate);
  }
};

}  // namespace gipfel
