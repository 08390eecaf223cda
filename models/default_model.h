#pragma once

#include "base/files.h"

namespace gipfel {

// In a run folder.
inline constexpr auto kModelFile = "model.safetensors";

// The model that ships with Gipfel: `share/gipfel/default.safetensors`, beside the program's `bin`.
// For games with potentials it is `potentials.safetensors`.
Path default_model_path(bool with_potentials = false);

// A model's file, from its path, its run folder's, or the word `default`.
Path model_path(const std::string& name, bool with_potentials = false);

}  // namespace gipfel
