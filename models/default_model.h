#pragma once

#include "base/files.h"

// This header says which file a model's name stands for.
namespace gipfel {

// A run folder holds its model under this name.
inline constexpr auto kModelFile = "model.safetensors";

// This name stands for the model that ships with Gipfel, which is two files in `share/gipfel`:
// `default.safetensors`, and `potentials.safetensors` for games with potentials.
inline constexpr auto kDefaultModel = "default";
inline bool is_default_model(std::string_view name) { return name == kDefaultModel; }
Path default_model_path(bool with_potentials = false);

// `name` is a model's file, its run folder or kDefaultModel.
Path model_path(const std::string& name, bool with_potentials = false);

}  // namespace gipfel
