#include "models/network/family.h"

#include "models/line/eigen_evaluator.h"
#include "models/line/growth.h"
#include "models/line/int8_evaluator.h"
#include "models/line/live_units.h"
#include "models/line/quick_shape.h"
#include "models/line/unit_scales.h"

namespace gipfel {
namespace {

void check_line_sizes(const NetworkShape& shape) {
  if (shape[kLineWidth] % kWidthMultiple != 0 || shape[kLineHidden] % kWidthMultiple != 0)
    throw Error("width and hidden must be multiples of {}", kWidthMultiple);
  if (shape[kQuickWidth] % kWidthMultiple != 0)
    throw Error("quick_width must be a multiple of {}", kWidthMultiple);
}

[[maybe_unused]] void scale_line_logits(Model& model, float factor) {
  const int width = model.shape[kLineWidth];
  const int inputs = model.shape[kLineHidden];
  for (int head = kMoveFeatureOutputs; head < dense_outputs(width, model.shape.potentials);
       ++head) {
    const bool is_auxiliary = head == kMaterialHead || head == kCaptureBias ||
                              (head >= capture_query(width) && head < more_heads(width));
    if (is_auxiliary) continue;
    model.tensors.at("heads.bias").values[head] *= factor;
    for (float& weight :
         std::span(model.tensors.at("heads.weight").values).subspan(head * inputs, inputs))
      weight *= factor;
  }
}

}  // namespace

const NetworkFamily& line_family() {
  static const NetworkFamily family{
      .name = "line",
      .noun = "a line network",
      .sizes = {kLineWidth, kLineHidden, kLineResidualLayers, kQuickWidth},
      .check_sizes = check_line_sizes,
      .tensor_specs = line_specs,
      .initialise = initialise_line,
      .supports_potentials = true,
      .simulations_per_second = 2.5e5,
      .int8_evaluator = [](const Model& model) { return make_int8_evaluator(model); },
#ifndef GIPFEL_EMBEDDED  // The embedded library only plays in int8, and should be small.
      .eigen_evaluator = make_eigen_evaluator,
      .eigen_outputs = eigen_outputs,
      .live_shares = line_live_shares,
      .revive = revive_line,
      .scale_logits = scale_line_logits,
      .grow = grow_line,
#endif
      .quantise = quantise_patterns};
  return family;
}

}  // namespace gipfel
