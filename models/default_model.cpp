#include "models/default_model.h"

#include "base/resources.h"

namespace gipfel {

Path default_model_path(bool with_potentials) {
  return resource_folder() / (with_potentials ? "potentials.safetensors" : "default.safetensors");
}

Path model_path(const std::string& name, bool with_potentials) {
  if (is_default_model(name)) return default_model_path(with_potentials);
  std::error_code ignored;
  return std::filesystem::is_directory(name, ignored) ? Path(name) / kModelFile : Path(name);
}

}  // namespace gipfel
