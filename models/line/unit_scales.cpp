#include "models/line/unit_scales.h"

#include <cmath>

#include "base/error.h"
#include "models/line/tensor_columns.h"

namespace gipfel {
namespace {

// The limit is a little under 2^15, since each term of a sum may be rounded up.
constexpr float kLimit = 32700;
constexpr float kSmallestSize = 1e-6F;

std::vector<float> scales_for(const Eigen::ArrayXf& largest) {
  std::vector<float> scales(largest.begin(), largest.end());
  for (float& scale : scales) scale = std::max(scale, kSmallestSize) / kLimit;
  return scales;
}

}  // namespace

UnitScales unit_scales(const Model& model) {
  const Columns patterns = columns_of(model.tensors.at("patterns"));
  Eigen::ArrayXf spot = Eigen::ArrayXf::Zero(model.shape[kLineWidth]);
  for (int row = 0; row < kPatternRows; ++row) {
    for (int place = 0; place < kLongestLine; ++place)
      spot = spot.max(patterns.col(row * kSlots + place).abs());
  }
  spot = (3 * spot + max_marks(model.shape.potentials) *
                         columns_of(model.tensors.at("marks")).abs().rowwise().maxCoeff())
             .max(kSmallestSize);

  Eigen::ArrayXf push = Eigen::ArrayXf::Zero(model.shape[kLineWidth]);
  Eigen::ArrayXf reach = push;
  for (int row = 0; row < kPatternRows; ++row) {
    for (const int bias : {row * kSlots + kForwardSlot, row * kSlots + kBackwardSlot}) {
      reach = patterns.col(bias).abs();
      for (int gate = bias + 1; gate < bias + kPushSlots; ++gate)
        reach += patterns.col(gate).abs() * spot;
      push = push.max(reach);
    }
  }
  // A gate is a fraction of 2^15, and with this margin one that stands alone fits too.
  push *= 32768 / kLimit;
  const auto counter = columns_of(model.tensors.at("counters")).abs().rowwise().maxCoeff();
  return {scales_for(spot), scales_for(push),
          scales_for(max_counters(model.shape.potentials) * counter)};
}

std::vector<float> UnitScales::by_slot() const {
  std::vector<float> scales;
  for (int slot = 0; slot < kSlots; ++slot) {
    const bool is_bias = slot == kForwardSlot || slot == kBackwardSlot;
    for (size_t i = 0; i < spots.size(); ++i) {
      const float of_push = is_bias ? pushes[i] : pushes[i] / spots[i] / 32768;
      scales.push_back(slot < kForwardSlot ? spots[i] : of_push);
    }
  }
  return scales;
}

std::vector<float> UnitScales::of_dense_inputs() const {
  std::vector<float> scales = counters;
  for (int kind = 0; kind < kKindCount; ++kind) {
    for (const float scale : kind < kSpotKinds ? spots : pushes)
      scales.push_back(scale * kPoolDivisor * kPoolShare);
  }
  return scales;
}

void quantise_patterns(Model& model) {
  const auto scales = unit_scales(model).by_slot();
  Tensor& patterns = model.tensors.at("patterns");
  patterns.stored_as_int16 = true;
  for (size_t i = 0; i < patterns.values.size(); ++i)
    patterns.values[i] = std::nearbyint(patterns.values[i] / scales[i % scales.size()]);
  model.tensors["patterns.scales"] = {{kSlots, model.shape[kLineWidth]}, scales};
}

void dequantise_patterns(Tensors& tensors) {
  if (!tensors.contains("patterns.scales")) return;
  const Tensor scales = std::move(tensors.extract("patterns.scales").mapped());
  const auto found = tensors.find("patterns");
  if (found == tensors.end() || found->second.values.size() != kPatternRows * scales.values.size())
    throw Error("tensor 'patterns' is missing, or does not fit its scales");
  found->second.stored_as_int16 = false;
  for (auto value = found->second.values.begin(); value != found->second.values.end();) {
    for (const float scale : scales.values) *value++ *= scale;
  }
}

}  // namespace gipfel
