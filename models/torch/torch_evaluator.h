#pragma once

#include <memory>

#include "models/evaluator.h"
#include "models/model.h"
#include "models/torch/device.h"

namespace gipfel {

// The device that a network of that shape runs and trains on.
Device device_for(const NetworkShape& shape, Device wanted);

// Runs any model through LibTorch: in fp32, but for a transformer on a GPU, which runs in bf16.
std::shared_ptr<const Evaluator> make_torch_evaluator(const Model& model, Device device);

enum class Inference : uint8_t { kAuto, kInt8, kEigen, kTorch };

void declare_inference(Schema& schema, Inference& inference);
// An Error if that kind of network cannot be run in that way.
void check_inference(const NetworkShape& shape, Inference inference);

std::shared_ptr<const Evaluator> make_evaluator(const Model& model, Inference inference,
                                                Device device);

}  // namespace gipfel
