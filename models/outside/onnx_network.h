#pragma once

#include <optional>

#include "base/files.h"
#include "models/network/evaluator.h"

namespace gipfel {

// Protocol buffers cannot be larger than this.
inline constexpr uint64_t kMaxOnnxBytes = uint64_t{2} << 30;

struct OnnxNetwork {
  std::shared_ptr<const Evaluator> evaluator;  // It runs on the calling thread.
  std::optional<std::string> rules;            // The file's metadata may give these.
  bool has_potentials = false;
};

bool has_onnx_runtime();

// Throws unless the network's inputs and outputs are those of array_evaluator.h. `path` names the
// network in errors, and any external weight files must lie beside it.
OnnxNetwork open_onnx(std::string_view bytes, const Path& path);

}  // namespace gipfel
