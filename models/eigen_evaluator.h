#pragma once

#include <memory>

#include "models/evaluator.h"
#include "models/model.h"

namespace gipfel {

// Runs a `line` model in fp32 with Eigen.
std::shared_ptr<const Evaluator> make_eigen_evaluator(const Model& model);

std::vector<float> eigen_outputs(const Model& model, const Position& position);

}  // namespace gipfel
