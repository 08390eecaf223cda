#include "models/line/shape.h"

#include <fmt/format.h>

#include <algorithm>

namespace gipfel {

void initialise_line(Model& model, Random& random) {
  const int width = model.shape[kLineWidth];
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

TensorSpecs line_specs(const NetworkShape& shape) {
  TensorSpecs specs{
      {"patterns", {kPatternRows, kSlots, shape[kLineWidth]}, 0, 0.05F, true},
      {"marks", {mark_rows(shape.potentials), shape[kLineWidth]}, 0, 0.02F, true},
      {"counters", {counter_table_rows(shape.potentials), kCounterWidth}, 0, 0.1F, true}};
  const auto names = line_layer_names(shape);
  add_linear(specs, names.front(), shape[kLineHidden], dense_inputs(shape[kLineWidth]), 1);
  for (int i = 1; i <= shape[kLineResidualLayers]; ++i) {
    add_linear(specs, names[i], shape[kLineHidden], shape[kLineHidden], 0.5F);
  }
  add_linear(specs, names.back(), dense_outputs(shape[kLineWidth], shape.potentials),
             shape[kLineHidden], 0.1F);
  return specs;
}

std::vector<std::string> line_layer_names(const NetworkShape& shape) {
  std::vector<std::string> names{"hidden"};
  for (int i = 0; i < shape[kLineResidualLayers]; ++i)
    names.push_back(fmt::format("residual.{}", i));
  names.emplace_back("heads");
  return names;
}

}  // namespace gipfel
