#include "models/line/growth.h"

#include <functional>

#include "models/line/quick_shape.h"

namespace gipfel {
namespace {

// Says where an old row or column lies in the larger tensor.
using Placement = std::function<int64_t(int64_t)>;

int64_t in_place(int64_t index) { return index; }

// Places a series of vectors of the network's width, which starts at `first`.
Placement widened(int first, int from, int to) {
  return [=](int64_t index) {
    return index < first ? index : first + (index - first) / from * to + (index - first) % from;
  };
}

Placement head_placement(int from, int to) {
  return [=](int64_t index) {
    if (index < more_heads(from)) return widened(kFirstQuery, from, to)(index);
    return more_heads(to) + widened(kMoreScalars, from, to)(index - more_heads(from));
  };
}

// A spot that is good for a single is a fair guess for any other piece. Loaded pieces start ahead
// of the single, which gives up the hand.
void start_planes(Model& model) {
  constexpr float kLoadedBonus = 2;
  const int width = model.shape[kLineWidth];
  std::vector<float>& biases = model.tensors.at("heads.bias").values;
  const auto copy_heads = [&](int from, int to, int count) {
    std::vector<float>& weights = model.tensors.at("heads.weight").values;
    const int inputs = model.shape[kLineHidden];
    std::copy_n(&weights[from * inputs], count * inputs, &weights[to * inputs]);
    std::copy_n(&biases[from], count, &biases[to]);
  };
  for (int plane = kBasePlaneCount; plane < kPlaneCount; ++plane) {
    if (plane == kLeavingPlane) continue;
    copy_heads(bias_start(kSinglePlane, width), bias_start(plane, width), kKindCount);
    copy_heads(query_start(kSinglePlane, width), query_start(plane, width), 2 * width);
    for (int kind = 0; kind < kKindCount && plane >= kFirstLoadedPlane; ++kind)
      biases[bias_start(plane, width) + kind] += kLoadedBonus;
  }
}

// The old outputs take no notice of new inputs. The new outputs keep their random weights.
void copy_layer(const Model& from, Model& to, const std::string& layer, const Placement& row,
                const Placement& column) {
  const Tensor& old = from.tensors.at(layer + ".weight");
  Tensor& weight = to.tensors.at(layer + ".weight");
  for (int64_t output = 0; output < old.shape[0]; ++output) {
    float* const weights = &weight.values[row(output) * weight.shape[1]];
    std::fill_n(weights, weight.shape[1], 0.0F);
    for (int64_t input = 0; input < old.shape[1]; ++input)
      weights[column(input)] = old.values[output * old.shape[1] + input];
    to.tensors.at(layer + ".bias").values[row(output)] =
        from.tensors.at(layer + ".bias").values[output];
  }
}

// Copies the tables and the dense layers of one of the model's two networks.
void copy_part(const Model& from, Model& to, const std::string& prefix, const NetworkSize& width,
               std::span<const std::string> layers, const Placement& head) {
  std::vector<float>& counters = to.tensors.at(prefix + "counters").values;
  std::fill(std::ranges::copy(from.tensors.at(prefix + "counters").values, counters.begin()).out,
            counters.end(), 0.0F);
  for (const char* table : {"patterns", "marks"}) {
    const Placement place = widened(0, from.shape[width], to.shape[width]);
    std::vector<float>& values = to.tensors.at(prefix + table).values;
    for (int64_t i = 0; const float value : from.tensors.at(prefix + table).values)
      values[place(i++)] = value;
  }
  copy_layer(from, to, layers.front(), in_place,
             widened(kCounterWidth, from.shape[width], to.shape[width]));
  for (const std::string& layer : layers.subspan(1, layers.size() - 2)) {
    if (from.tensors.contains(layer + ".weight")) {
      copy_layer(from, to, layer, in_place, in_place);
    } else {
      // At zero, ReLU would let no gradient through.
      for (float& value : to.tensors.at(layer + ".weight").values) value *= 1e-4F;
    }
  }
  for (const char* part : {".weight", ".bias"})
    std::ranges::fill(to.tensors.at(layers.back() + part).values, 0.0F);
  copy_layer(from, to, layers.back(), head, in_place);
}

}  // namespace

Model grow_line(const Model& model, const NetworkShape& shape, uint64_t seed) {
  Random random(seed);
  Model larger{shape, random_tensors(line_specs(shape), random), {}};
  initialise_line(larger, random);
  larger.rules = model.rules;
  larger.training = model.training;
  larger.policy_temperature = model.policy_temperature;
  copy_part(model, larger, "", kLineWidth, line_layer_names(shape),
            head_placement(model.shape[kLineWidth], shape[kLineWidth]));
  if (shape[kQuickWidth] > 0)
    copy_part(model, larger, std::string(kQuickPrefix), kQuickWidth, quick_layer_names(), in_place);
  if (shape.potentials && !model.shape.potentials) start_planes(larger);
  return larger;
}

}  // namespace gipfel
