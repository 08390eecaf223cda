#include "models/line/shape.h"

#include <fmt/format.h>

#include <algorithm>

#include "models/line/quick_shape.h"

namespace gipfel {
namespace {

void add_dense_specs(TensorSpecs& specs, std::span<const std::string> names, int inputs, int hidden,
                     int outputs) {
  add_linear(specs, names.front(), hidden, inputs, 1);
  for (size_t i = 1; i + 1 < names.size(); ++i) add_linear(specs, names[i], hidden, hidden, 0.5F);
  add_linear(specs, names.back(), outputs, hidden, 0.1F);
}

// Most patterns seldom hold a GIPF piece, so noise in those slots would take long to unlearn.
void clear_gipf_slots(Model& model) {
  const int width = model.shape[kQuickWidth];
  std::vector<float>& patterns = model.tensors.at("quick.patterns").values;
  for (int row = 0; row < kPatternRows; ++row)
    std::fill_n(&patterns[(row * kQuickSlots + kFirstGipfSlot) * width], kLongestLine * width,
                0.0F);
}

}  // namespace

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
  if (model.shape[kQuickWidth] > 0) clear_gipf_slots(model);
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
  add_dense_specs(specs, line_layer_names(shape), dense_inputs(shape[kLineWidth]),
                  shape[kLineHidden], dense_outputs(shape[kLineWidth], shape.potentials));
  const int quick = shape[kQuickWidth];
  if (quick == 0) return specs;
  specs.push_back({"quick.patterns", {kPatternRows, kQuickSlots, quick}, 0, 0.05F, true});
  specs.push_back({"quick.marks", {mark_rows(shape.potentials), quick}, 0, 0.05F, true});
  specs.push_back(
      {"quick.counters", {counter_table_rows(shape.potentials), kCounterWidth}, 0, 0.1F, true});
  add_dense_specs(specs, quick_layer_names(), quick_inputs(quick), quick_hidden(quick), 1);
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
