#include "models/inference.h"

#include "base/settings.h"
#include "base/text.h"
#include "models/torch_evaluator.h"

namespace gipfel {

void declare_device(Schema& schema, Device& device) {
  schema.choice("device", device, {"auto", "cpu", "cuda"},
                "Where LibTorch trains and evaluates; see [GPUs](gpus.md). `auto` takes the GPUs "
                "for a transformer if there are any, and the CPU for a `line` network.");
}

void check_devices(const Value& settings) {
  if (settings.key == "device" && to_lower(settings.text) == "cuda") {
    try {
      resolve_device(Device::kCuda);
    } catch (const Error& error) {
      throw PlacedError(settings, error.what());
    }
  }
  for (const Value& item : settings.items) check_devices(item);
}

Device device_for(const NetworkShape& shape, Device wanted) {
  if (wanted == Device::kAuto && !shape.family().prefers_gpu) return Device::kCpu;
  return resolve_device(wanted);
}

void declare_inference(Schema& schema, Inference& inference) {
  schema.choice("inference", inference, {"auto", "int8", "eigen", "libtorch"},
                "How the network is run. `auto` is int8 for a `line` network in training or on "
                "the CPU, and LibTorch otherwise.");
}

void check_inference(const NetworkShape& shape, Inference inference) {
  const NetworkFamily& family = shape.family();
  const bool has_int8 = family.int8_evaluator != nullptr;
  const bool has_eigen = family.eigen_evaluator != nullptr;
  if ((inference == Inference::kInt8 && !has_int8) ||
      (inference == Inference::kEigen && !has_eigen)) {
    throw Error("{} runs only through LibTorch{}{}; set inference to auto", family.noun,
                has_int8 ? " or int8" : "", has_eigen ? " or Eigen" : "");
  }
}

std::shared_ptr<const Evaluator> make_evaluator(const Model& model, Inference inference,
                                                Device device) {
  check_inference(model.shape, inference);
  const NetworkFamily& family = model.shape.family();
  if (inference == Inference::kAuto) {
    const bool native = family.int8_evaluator != nullptr && device != Device::kCuda;
    inference = native ? Inference::kInt8 : Inference::kTorch;
  }
  if (inference == Inference::kInt8) return family.int8_evaluator(model);
  if (inference == Inference::kEigen) return family.eigen_evaluator(model);
  return make_torch_evaluator(model, device_for(model.shape, device));
}

std::vector<float> float_outputs(const Model& model, const AnyPosition& position) {
  const auto without_torch = model.shape.family().eigen_outputs;
  return (without_torch != nullptr ? without_torch : torch_outputs)(model, position);
}

}  // namespace gipfel
