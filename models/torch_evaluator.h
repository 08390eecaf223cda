#pragma once

#include <memory>

#include "models/model.h"
#include "models/network/device.h"
#include "models/network/evaluator.h"
#include "models/network/stack_inputs.h"

namespace gipfel {

class BatchServer;
class TorchNetwork;

std::unique_ptr<TorchNetwork> make_torch_network(const Model& model, Device device);

// Runs any model through LibTorch: in fp32, but for a transformer on a GPU that has bf16 or fp16.
// `device` is a resolved one, and kCuda is all the GPUs.
std::shared_ptr<const Evaluator> make_torch_evaluator(const Model& model, Device device);

// The one that all of this process's evaluators on the GPUs share, while any of them lasts.
std::shared_ptr<BatchServer> gpu_server();

std::vector<float> torch_outputs(const Model& model, const AnyPosition& position);

}  // namespace gipfel
