#pragma once

#include <string>

#include "models/network/weights.h"
#include "models/outside/array_evaluator.h"

namespace gipfel {

inline int onnx_export_version(const NetworkShape& shape) { return shape.potentials ? 2 : 1; }

}  // namespace gipfel
