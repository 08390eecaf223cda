#pragma once

#include <optional>

#include "base/files.h"
#include "models/network/evaluator.h"

namespace gipfel {

struct OnnxNetwork {
  std::shared_ptr<const Evaluator> evaluator;  // It runs on the calling thread.
  std::optional<std::string> rules;            // The file's metadata may give these.
  bool has_potentials = false;
};

bool has_onnx_runtime();

// Throws unless the network's inputs and outputs are those of array_evaluator.h. `bytes` must hold
// the weights, as an OnnxFile's do, and `path` only names the network in errors.
OnnxNetwork open_onnx(std::string_view bytes, const Path& path);

}  // namespace gipfel
