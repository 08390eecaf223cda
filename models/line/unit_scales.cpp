#include "models/line/unit_scales.h"

#include "models/line/tensor_columns.h"
#include "models/network/rounded_tensors.h"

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

Eigen::ArrayXf largest_by_column(const Model& model, const std::string& table) {
  const Columns vectors = columns_of(model.tensors.at(table));
  Eigen::ArrayXf largest = Eigen::ArrayXf::Zero(vectors.rows());
  for (const auto& vector : vectors.colwise()) largest = largest.max(vector.abs());
  return largest;
}

std::vector<float> counter_scales(const Model& model, const std::string& table) {
  return scales_for(max_counters(model.shape.potentials) * largest_by_column(model, table));
}

}  // namespace

UnitScales unit_scales(const Model& model) {
  const Columns patterns = columns_of(model.tensors.at("patterns"));
  Eigen::ArrayXf spot = Eigen::ArrayXf::Zero(model.shape[kLineWidth]);
  for (int row = 0; row < kPatternRows; ++row) {
    for (int place = 0; place < kLongestLine; ++place)
      spot = spot.max(patterns.col(row * kSlots + place).abs());
  }
  spot = (3 * spot + max_marks(model.shape.potentials) * largest_by_column(model, "marks"))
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
  return {scales_for(spot), scales_for(push), counter_scales(model, "counters")};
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

QuickScales quick_scales(const Model& model) {
  // With six vectors of patterns, this leaves a spot's sum under 2^10.
  constexpr float kMarksLimit = 255;
  const auto marks = static_cast<float>(max_marks(model.shape.potentials));
  const Eigen::ArrayXf spots =
      (largest_by_column(model, "quick.patterns") / INT8_MAX)
          .max(largest_by_column(model, "quick.marks") * marks / kMarksLimit)
          .max(kSmallestSize);
  return {{spots.begin(), spots.end()}, counter_scales(model, "quick.counters")};
}

std::vector<float> QuickScales::of_dense_inputs() const {
  constexpr float kSquareDivisor = 1 << (15 - 2 * kQuickShift);
  std::vector<float> scales = counters;
  for (int kind = 0; kind < kSpotKinds; ++kind) {
    for (const float scale : spots) scales.push_back(scale * scale * kSquareDivisor * kPoolShare);
  }
  return scales;
}

void quantise_patterns(Model& model) {
  store_rounded(model.tensors, "patterns",
                {{kSlots, model.shape[kLineWidth]}, unit_scales(model).by_slot()},
                ElementType::kI16);
  if (const int width = model.shape[kQuickWidth]; width > 0)
    store_rounded(model.tensors, "quick.patterns", {{width}, quick_scales(model).spots},
                  ElementType::kI8);
}

}  // namespace gipfel
