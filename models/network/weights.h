#pragma once

#include <cmath>
#include <functional>
#include <numeric>
#include <optional>

#include "base/random.h"
#include "models/network/evaluator.h"
#include "models/network/network_shape.h"
#include "models/network/safetensors.h"

namespace gipfel {

// This records how a model was trained, over all the runs that led to it.
struct TrainingRecord {
  int64_t samples = 0;
  double learning_rate = 0;  // This is the highest plateau of any schedule.
  int64_t batch = 0;         // The batch and the simulations are the latest run's.
  int64_t simulations = 0;

  bool operator==(const TrainingRecord&) const = default;
};

// A model is a network's weights, apart from any way of running them.
struct Model {
  NetworkShape shape;
  Tensors tensors;                 // tensor_specs lists these.
  std::vector<std::string> rules;  // It has learned these, each as rules_text.
  std::optional<TrainingRecord> training = std::nullopt;
  float policy_temperature = kUsualTemperature;
};

struct TensorSpec {
  std::string name;
  std::vector<int64_t> shape;
  float initial_mean = 0;
  float initial_deviation = 0;
  bool is_table = false;  // A position looks up only a few of a table's rows.

  int64_t weights() const {
    return std::reduce(shape.begin(), shape.end(), int64_t{1}, std::multiplies());
  }
};
using TensorSpecs = std::vector<TensorSpec>;

// A layer's weight is [outputs, inputs].
inline void add_linear(TensorSpecs& specs, const std::string& name, int outputs, int inputs,
                       float gain) {
  specs.push_back(
      {name + ".weight", {outputs, inputs}, 0, gain / std::sqrt(static_cast<float>(inputs))});
  specs.push_back({name + ".bias", {outputs}});
}

inline std::vector<float> random_values(size_t count, float mean, float deviation, Random& random) {
  std::vector<float> values(count);
  for (float& value : values)
    value = mean + deviation * std::sqrt(3.0F) * static_cast<float>(2 * random.uniform() - 1);
  return values;
}

inline Tensors random_tensors(const TensorSpecs& specs, Random& random) {
  Tensors tensors;
  for (const TensorSpec& spec : specs)
    tensors[spec.name] = {spec.shape, random_values(spec.weights(), spec.initial_mean,
                                                    spec.initial_deviation, random)};
  return tensors;
}

}  // namespace gipfel
