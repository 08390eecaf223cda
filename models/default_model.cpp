#include "models/default_model.h"

#include "base/resources.h"

namespace gipfel {

Path default_model_path() { return resource_folder() / "default.safetensors"; }

Path model_path(const std::string& name) {
  if (name == "default") return default_model_path();
  std::error_code ignored;
  return std::filesystem::is_directory(name, ignored) ? Path(name) / kModelFile : Path(name);
}

}  // namespace gipfel
