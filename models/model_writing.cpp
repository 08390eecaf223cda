#include "models/model.h"

// save_model has a file of its own, so that a program that only plays needs no way to write files.
namespace gipfel {

void save_model(const Path& path, Model model, Storage storage) {
  write_atomically(path, encode_safetensors(to_tensor_file(std::move(model), storage)));
}

}  // namespace gipfel
