#include "base/error.h"
#include "models/onnx_export.h"

namespace gipfel {

bool has_onnx_export() { return false; }

std::string onnx_bytes(const Model& /*model*/) {
  throw Error("this program was built without the ONNX library; install it, and build again");
}

}  // namespace gipfel
