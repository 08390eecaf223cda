#include "models/line/shape.h"

#include <fmt/format.h>

#include <algorithm>

namespace gipfel {
namespace {

// Every pattern starts with the same gates and every position with the same queries, so that what
// one pattern learns is of use with the others from the first step.
void start_alike(Model& model, Random& random) {
  const int width = model.shape.width;
  std::vector<float>& patterns = model.tensors.at("patterns").values;
  for (int length = kShortestLine; length <= kLongestLine; ++length) {
    const auto gates = random_values(length * width, 0, 0.4F, random);
    for (int number = first_pattern(length); number < first_pattern(length + 1); ++number) {
      if (pattern_numbered(number).is_reversed) continue;
      float* const row = &patterns[pattern_numbered(number).row * kSlots * width];
      for (int i = 0; i < length * width; ++i) {
        row[(kForwardSlot + 1) * width + i] += gates[i];
        row[(kBackwardSlot + length - i / width) * width + i % width] += gates[i];
      }
    }
  }
  const auto biases = model.tensors.at("heads.bias").values.begin();
  std::ranges::copy(random_values(kQueryCount * width, 0, 0.1F, random), biases + kFirstQuery);
  if (!model.shape.potentials) return;
  std::ranges::copy(random_values(2 * kMorePlanes * width, 0, 0.1F, random),
                    biases + query_start(kBasePlaneCount, width));
}

}  // namespace

TensorSpecs line_specs(const NetworkShape& shape) {
  TensorSpecs specs{{"patterns", {kPatternRows, kSlots, shape.width}, 0, 0.05F},
                    {"marks", {mark_rows(shape.potentials), shape.width}, 0, 0.02F},
                    {"counters", {counter_table_rows(shape.potentials), kCounterWidth}, 0, 0.1F}};
  const auto names = line_layer_names(shape);
  add_linear(specs, names.front(), shape.hidden, dense_inputs(shape.width), 1);
  for (int i = 1; i <= shape.residual_layers; ++i) {
    add_linear(specs, names[i], shape.hidden, shape.hidden, 0.5F);
  }
  add_linear(specs, names.back(), dense_outputs(shape.width, shape.potentials), shape.hidden, 0.1F);
  return specs;
}

std::vector<std::string> line_layer_names(const NetworkShape& shape) {
  std::vector<std::string> names{"hidden"};
  for (int i = 0; i < shape.residual_layers; ++i) names.push_back(fmt::format("residual.{}", i));
  names.emplace_back("heads");
  return names;
}

Model random_line_model(const NetworkShape& shape, uint64_t seed) {
  Random random(seed);
  Model model{shape, random_tensors(line_specs(shape), random), {}};
  start_alike(model, random);
  return model;
}

}  // namespace gipfel
