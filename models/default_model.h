#pragma once

#include "base/files.h"

namespace gipfel {

// The model that ships with Gipfel: `share/gipfel/default.safetensors`, beside the program's `bin`.
Path default_model_path();

}  // namespace gipfel
