#pragma once

#include <optional>

#include "models/network_shape.h"
#include "models/safetensors.h"

namespace gipfel {

inline constexpr int kModelVersion = 1;

// How a model was trained, over all the runs that led to it.
struct TrainingRecord {
  int64_t samples = 0;
  double learning_rate = 0;  // the highest plateau
  int64_t batch = 0;         // of the latest run, as are the simulations
  int64_t simulations = 0;

  bool operator==(const TrainingRecord&) const = default;
};

// A network's weights, apart from any way of running it.
struct Model {
  NetworkShape shape;
  Tensors tensors;                 // as tensor_specs lists them
  std::vector<std::string> rules;  // what it has learned, each as rules_text
  std::optional<TrainingRecord> training = std::nullopt;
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
