#include "models/line/equalised_layers.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/line/units.h"

namespace gipfel {
namespace {

using Floats = std::vector<float>;

// Returns the root of each square over the mean square. A floor keeps a unit that is idle in the
// calibration positions from shrinking to nothing.
Floats relative_roots(Floats squares) {
  const float mean =
      std::accumulate(squares.begin(), squares.end(), 1e-12F) / static_cast<float>(squares.size());
  for (float& square : squares) square = std::sqrt(std::max(square / mean, 0.02F));
  return squares;
}

// Returns the relative norm of each column of a matrix whose rows have that width.
Floats column_norms(const Floats& matrix, size_t width) {
  Floats squares(width);
  for (size_t first = 0; first < matrix.size(); first += width) {
    for (size_t i = 0; i < width; ++i) squares[i] += matrix[first + i] * matrix[first + i];
  }
  return relative_roots(squares);
}

void rescale(FloatLayer& layer, const Floats& input_factors, const Floats& output_factors) {
  for (size_t output = 0; output < layer.biases.size(); ++output) {
    layer.biases[output] *= output_factors[output];
    for (size_t input = 0; input < input_factors.size(); ++input) {
      layer.weights[output * input_factors.size() + input] *=
          input_factors[input] * output_factors[output];
    }
  }
}

// The positions come from the first 24 turns of seeded random games.
template <GameType G>
std::vector<LineFeatures> calibration_positions(std::initializer_list<RuleSet> games) {
  std::vector<LineFeatures> positions;
  Random random(1);
  typename G::TurnList list;
  for (const RuleSet base : games) {
    const Rules rules = Rules::of(base);
    list.generate(rules, G::start(rules));
    for (int turn = 1; turn <= 24 && list.size() > 0; ++turn) {
      if (turn % 3 == 0) positions.emplace_back(list.settled());
      list.generate(rules, play(list.position(), list[random.below(list.size())]));
    }
  }
  return positions;
}

Floats relu_of(const FloatLayer& layer, const Floats& inputs) {
  Floats outputs(layer.biases.size());
  for (size_t i = 0; i < outputs.size(); ++i) {
    const float* const row = &layer.weights[i * inputs.size()];
    outputs[i] =
        std::max(0.0F, std::inner_product(inputs.begin(), inputs.end(), row, layer.biases[i]));
  }
  return outputs;
}

// Returns the first dense layer's inputs, as [positions, inputs].
Floats calibration_inputs(const Model& model, size_t size, decltype(&compute_units) compute) {
  using enum RuleSet;
  const auto positions =
      model.shape.potentials
          ? calibration_positions<Potentials>({kUltimate, kStandard, kUltimate, kUltimate})
          : calibration_positions<Gipf>({kBasic, kStandard, kTournament, kStandard});
  Floats inputs(positions.size() * size);
  Floats units(kUnitCount * kMaxWidth);
  for (size_t i = 0; i < positions.size(); ++i)
    compute(model, positions[i], units.data(), &inputs[i * size]);
  return inputs;
}

void measure_mean_inputs(const Floats& inputs, EqualisedLayers& equalised) {
  auto& layers = equalised.layers;
  const size_t size = equalised.input_scales.size();
  const float share = static_cast<float>(size) / static_cast<float>(inputs.size());
  for (size_t first = 0; first < inputs.size(); first += size) {
    Floats values(size);
    for (size_t i = 0; i < size; ++i) values[i] = inputs[first + i] / equalised.input_scales[i];
    for (FloatLayer& layer : layers) {
      for (size_t i = 0; i < values.size(); ++i) layer.mean_inputs[i] += values[i] * share;
      if (&layer == &layers.back()) break;
      Floats next = relu_of(layer, values);
      if (&layer != &layers.front())
        std::ranges::transform(next, values, next.begin(), std::plus());
      values = std::move(next);
    }
  }
}

EqualisedLayers equalise(const Model& model, std::span<const std::string> names,
                         decltype(&compute_units) compute, const Floats& output_scales) {
  EqualisedLayers equalised;
  auto& layers = equalised.layers;
  for (const std::string& name : names) {
    const Tensor& weight = model.tensors.at(name + ".weight");
    layers.push_back(
        {weight.values, model.tensors.at(name + ".bias").values, Floats(weight.shape[1])});
  }
  const size_t size = layers.front().inputs();
  const Floats inputs = calibration_inputs(model, size, compute);
  equalised.input_scales = column_norms(inputs, size);
  for (size_t i = 0; const float weight : column_norms(layers.front().weights, size)) {
    equalised.input_scales[i] = std::sqrt(equalised.input_scales[i] / weight);
    ++i;
  }

  const Floats scales = column_norms(layers.back().weights, layers.back().inputs());
  Floats inverses = scales;
  for (float& inverse : inverses) inverse = 1 / inverse;
  rescale(layers.front(), equalised.input_scales, scales);
  for (size_t i = 1; i + 1 < layers.size(); ++i) rescale(layers[i], inverses, scales);
  rescale(layers.back(), inverses, output_scales);
  measure_mean_inputs(inputs, equalised);
  return equalised;
}

}  // namespace

EqualisedLayers equalised_layers(const Model& model, const UnitScales& units) {
  const int width = model.shape[kLineWidth];
  Floats output_scales(dense_outputs(width, model.shape.potentials), 1);
  for (int plane = 0; plane < plane_count(model.shape.potentials); ++plane) {
    std::ranges::copy(units.spots, &output_scales[query_start(plane, width)]);
    std::ranges::copy(units.pushes, &output_scales[query_start(plane, width) + width]);
  }
  std::ranges::copy(units.spots, &output_scales[capture_query(width)]);
  return equalise(model, line_layer_names(model.shape), compute_units, output_scales);
}

EqualisedLayers equalised_quick_layers(const Model& model) {
  return equalise(model, quick_layer_names(), compute_quick_units, {1});
}

}  // namespace gipfel
