#pragma once

#include <memory>

#include "models/network/evaluator.h"
#include "models/network/stack_inputs.h"
#include "models/network/weights.h"

namespace gipfel {

// Runs a `line` model in fp32 with Eigen.
std::shared_ptr<const Evaluator> make_eigen_evaluator(const Model& model);

std::vector<float> eigen_outputs(const Model& model, const AnyPosition& position);

}  // namespace gipfel
