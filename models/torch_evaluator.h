#pragma once

#include <memory>

#include "models/model.h"
#include "models/network/device.h"
#include "models/network/evaluator.h"

namespace gipfel {

class TorchNetwork;
std::unique_ptr<TorchNetwork> make_torch_network(const Model& model, Device device);

// Runs any model through LibTorch: in fp32, but for a transformer on a GPU, which runs in bf16.
// `device` is a resolved one.
std::shared_ptr<const Evaluator> make_torch_evaluator(const Model& model, Device device);

std::vector<float> torch_outputs(const Model& model, const Position& position);

}  // namespace gipfel
