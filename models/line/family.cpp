#include "models/network/family.h"

#include "models/line/eigen_evaluator.h"
#include "models/line/growth.h"
#include "models/line/int8_evaluator.h"
#include "models/line/unit_scales.h"

namespace gipfel {
namespace {

void check_line_sizes(const NetworkShape& shape) {
  if (shape[kLineWidth] % kWidthMultiple != 0 || shape[kLineHidden] % kWidthMultiple != 0)
    throw Error("width and hidden must be multiples of {}", kWidthMultiple);
}

}  // namespace

const NetworkFamily& line_family() {
  static const NetworkFamily family{
      .name = "line",
      .noun = "a line network",
      .sizes = {kLineWidth, kLineHidden, kLineResidualLayers},
      .check_sizes = check_line_sizes,
      .tensor_specs = line_specs,
      .initialise = initialise_line,
      .supports_potentials = true,
      .simulations_per_second = 1e5,
      .int8_evaluator = [](const Model& model) { return make_int8_evaluator(model); },
      .eigen_evaluator = make_eigen_evaluator,
      .eigen_outputs = eigen_outputs,
      .grow = grow_line,
      .quantise = quantise_patterns,
      .dequantise = dequantise_patterns};
  return family;
}

}  // namespace gipfel
