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

// Runs any model through LibTorch. It computes in fp32, except that a family that prefers a GPU
// uses bf16 or fp16 there. `device` must be resolved, and kCuda means all the GPUs.
std::shared_ptr<const Evaluator> make_torch_evaluator(const Model& model, Device device);

// Returns the server that all of this process's GPU evaluators share. It ends with the last of
// them.
std::shared_ptr<BatchServer> gpu_server();

std::vector<float> torch_outputs(const Model& model, const AnyPosition& position);

}  // namespace gipfel
