#pragma once

#include "models/network_shape.h"
#include "models/safetensors.h"

namespace gipfel {

inline constexpr int kModelVersion = 1;

// A network's weights, apart from any way of running it.
struct Model {
  NetworkShape shape;
  Tensors tensors;                 // as tensor_specs lists them
  std::vector<std::string> rules;  // what it has learned, each as rules_text
};

Model random_model(const NetworkShape& shape, uint64_t seed);

// An Error unless the tensors are the ones that the shape calls for, and finite.
void check_model(const Model& model);

enum class Storage : uint8_t {
  kFloat,
  kQuantised,  // A `line` network's patterns as the int8 evaluator holds them: half the size.
};

// Both check the model.
TensorFile to_tensor_file(Model model, Storage storage = Storage::kFloat);
Model from_tensor_file(TensorFile file);

void save_model(const Path& path, Model model, Storage storage = Storage::kFloat);
Model load_model(const Path& path);

}  // namespace gipfel
