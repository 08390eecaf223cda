#pragma once

#include <optional>

#include "base/files.h"
#include "models/network/evaluator.h"

namespace gipfel {

// Protocol buffers allow no more.
inline constexpr uint64_t kMaxOnnxBytes = uint64_t{2} << 30;

struct OnnxNetwork {
  std::shared_ptr<const Evaluator> evaluator;  // runs on the calling thread
  std::optional<std::string> rules;            // the metadata's, if it has that key
  bool has_potentials = false;
};

bool has_onnx_runtime();

// An Error unless its inputs and outputs are those of array_evaluator.h. `path` names it in errors,
// and weights that it keeps in other files lie beside that.
OnnxNetwork open_onnx(std::string_view bytes, const Path& path);

}  // namespace gipfel
