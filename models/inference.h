#pragma once

#include <memory>

#include "base/value.h"
#include "models/model.h"
#include "models/network/device.h"
#include "models/network/evaluator.h"
#include "models/network/stack_inputs.h"

// This header chooses among the ways to run a network.
namespace gipfel {

enum class Inference : uint8_t { kAuto, kInt8, kEigen, kTorch };

void declare_inference(Schema& schema, Inference& inference);
void declare_device(Schema& schema, Device& device);
// Throws a PlacedError if any `device` in the document is not on this machine. LineLookup settings
// does not check that, so that a run can be planned on one machine for another.
void check_devices(const Value& settings);
// Throws if the shape's family cannot be run in that way.
void check_inference(const NetworkShape& shape, Inference inference);

// Returns the device that a network of that shape runs and trains on.
Device device_for(const NetworkShape& shape, Device wanted);

std::shared_ptr<const Evaluator> make_evaluator(const Model& model, Inference inference,
                                                Device device);

// Returns the network's outputs in fp32 for a settled position. Outputs that only training uses may
// be 0.
std::vector<float> float_outputs(const Model& model, const AnyPosition& position);

}  // namespace gipfel
