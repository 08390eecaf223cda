#pragma once

#include <functional>
#include <memory>
#include <string>

#include "models/network/evaluator.h"

namespace gipfel {

inline constexpr int kOnnxExportVersion = 1;
inline constexpr auto kBoardInput = "board";
inline constexpr auto kCountersInput = "counters";

// JSON of seeded positions with their inputs, outputs and scored turns, for others to check their
// code against. `outputs_of` gives the network's kOutputCount outputs for a settled position.
std::string onnx_samples(const std::function<std::vector<float>(const Position&)>& outputs_of);

bool has_onnx_runtime();
// Runs an exported file in ONNX Runtime on the calling thread. Null if this build lacks ONNX
// Runtime.
std::shared_ptr<const Evaluator> make_onnx_evaluator(const std::string& bytes);

}  // namespace gipfel
