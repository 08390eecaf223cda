#pragma once

#include <ATen/TensorOperators.h>
#include <ATen/core/Tensor.h>

#include <algorithm>
#include <string>

#include "training/adamw.h"

namespace gipfel {

// Nearly the closest orthogonal matrix, by Muon's Newton-Schulz iteration (Jordan et al. 2024).
inline at::Tensor orthogonalised(const at::Tensor& matrix, at::ScalarType precision) {
  const bool is_tall = matrix.size(0) > matrix.size(1);
  at::Tensor x = ((is_tall ? matrix.t() : matrix) / (matrix.norm() + 1e-12)).to(precision);
  for (int pass = 0; pass < 5; ++pass) {
    const at::Tensor gram = x.mm(x.t());
    x = x.addmm(gram.addmm(gram, gram, -4.775, 2.0315), x, 3.4445);
  }
  return is_tall ? x.t() : x;
}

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

  bool is_hidden_matrix() const {
    return weights.dim() == 2 && name.ends_with(".weight") &&
           name.find("head") == std::string::npos;
  }

  // Scaled so that a step is about as large as AdamW's at the same rate.
  void update_by_muon(const at::Tensor& gradient, double rate, float weight_kept,
                      at::ScalarType precision) const {
    means.lerp_(gradient, 1 - AdamStep::kMeanKept);
    const double size =
        0.2 * std::sqrt(static_cast<double>(std::max(weights.size(0), weights.size(1))));
    weights.mul_(weight_kept)
        .add_(orthogonalised(gradient.lerp(means, AdamStep::kMeanKept), precision), -rate * size);
  }
};

}  // namespace gipfel
