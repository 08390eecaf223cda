#pragma once

#include <functional>
#include <memory>

#include "models/evaluator.h"
#include "models/model.h"

namespace gipfel {

inline constexpr int kOnnxExportVersion = 1;

// The bytes of an ONNX file that has passed ONNX's checker. docs/export.md describes it.
std::string onnx_bytes(const Model& model);

// JSON of seeded positions with their inputs, outputs and scored turns, for others to check their
// code against. `outputs_of` gives the network's kOutputCount outputs for a settled position.
std::string onnx_samples(const std::function<std::vector<float>(const Position&)>& outputs_of);

bool has_onnx_runtime();
// Runs that file in ONNX Runtime on the calling thread. Null if this build lacks ONNX Runtime.
std::shared_ptr<const Evaluator> make_onnx_evaluator(const std::string& bytes);

}  // namespace gipfel
