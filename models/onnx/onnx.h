#pragma once

#include <functional>
#include <string>

#include "models/outside/array_evaluator.h"

namespace gipfel {

inline constexpr int kOnnxExportVersion = 1;

// JSON of seeded positions with their inputs, outputs and scored turns, for others to check their
// code against. `outputs_of` gives the network's kOutputCount outputs for a settled position.
std::string onnx_samples(const std::function<std::vector<float>(const Position&)>& outputs_of);

}  // namespace gipfel
