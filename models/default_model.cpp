#include "models/default_model.h"

namespace gipfel {

Path default_model_path() {
  std::error_code ignored;  // Whoever opens the path reports that it is missing.
  const Path program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  return program.parent_path().parent_path() / "share/gipfel/default.safetensors";
}

Path model_path(const std::string& name) {
  if (name == "default") return default_model_path();
  std::error_code ignored;
  return std::filesystem::is_directory(name, ignored) ? Path(name) / "model.safetensors"
                                                      : Path(name);
}

}  // namespace gipfel
