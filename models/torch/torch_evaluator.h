#pragma once

#include <memory>

#include "models/evaluator.h"
#include "models/model.h"
#include "models/torch/device.h"

namespace gipfel {

// Runs any model through LibTorch: in fp32, but for a transformer on a GPU, which runs in bf16.
// `device` is a resolved one.
std::shared_ptr<const Evaluator> make_torch_evaluator(const Model& model, Device device);

std::vector<float> torch_outputs(const Model& model, const Position& position);

}  // namespace gipfel
