#pragma once

#include "models/model.h"
#include "models/onnx/onnx.h"

namespace gipfel {

bool has_onnx_export();

// Returns the bytes of an ONNX file that has passed ONNX's checker. docs/export.md describes it.
std::string onnx_bytes(const Model& model);

// Returns JSON of seeded positions with their inputs, outputs and scored turns, for others to check
// their code against.
std::string onnx_samples(const Model& model);

}  // namespace gipfel
