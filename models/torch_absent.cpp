#include "base/error.h"
#include "models/torch_evaluator.h"

// This file stands in for LibTorch in a build without training.
namespace gipfel {
namespace {

constexpr auto kAbsent =
    "this needs LibTorch, which the Python package and builds with GIPFEL_TRAINING off lack";

}  // namespace

Device resolve_device(Device wanted) {
  if (wanted == Device::kCuda) throw Error(kAbsent);
  return Device::kCpu;
}

int gpu_count() { return 0; }

std::shared_ptr<const Evaluator> make_torch_evaluator(const Model& /*model*/, Device /*device*/) {
  throw Error(kAbsent);
}

std::vector<float> torch_outputs(const Model& /*model*/, const AnyPosition& /*position*/) {
  throw Error(kAbsent);
}

}  // namespace gipfel
