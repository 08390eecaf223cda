#include "models/line/units.h"

#include "models/line/quick_shape.h"
#include "models/line/tensor_columns.h"

namespace gipfel {
namespace {

void pool_units(const Tensor& counters, const LineFeatures& features,
                const Eigen::Ref<const Eigen::ArrayXXf>& units, int kinds, float* inputs) {
  Eigen::Map<Eigen::ArrayXf> counted(inputs, kCounterWidth);
  counted.setZero();
  for (const int row : features.counters()) counted += columns_of(counters).col(row);
  counted = counted.max(0);
  Eigen::Map<Eigen::ArrayXXf> pools(inputs + kCounterWidth, units.rows(), kinds);
  pools.setZero();
  for (int unit = 0; unit < units.cols(); ++unit) {
    if (kUnitKinds[unit] < kinds) pools.col(kUnitKinds[unit]) += kPoolShare * units.col(unit);
  }
}

}  // namespace

void compute_units(const Model& model, const LineFeatures& features, float* units, float* inputs) {
  const auto patterns = columns_of(model.tensors.at("patterns"));
  const auto marks = columns_of(model.tensors.at("marks"));
  Eigen::Map<Eigen::ArrayXXf> all(units, model.shape[kLineWidth], kUnitCount);
  all.setZero();

  for (const LineFeatures::LineLookup& line : features.lines) {
    const Ray& ray = kRays[line.push];
    for (int place = 0; place < ray.length; ++place)
      all.col(ray.spots[place]) += patterns.col(line.row * kSlots + place);
  }
  features.for_each_mark([&](int spot, int row) { all.col(spot) += marks.col(row); });
  all = all.max(0);

  for (const LineFeatures::LineLookup& line : features.lines) {
    const Ray& ray = kRays[line.push];
    for (const int end : {0, 1}) {
      const int bias = line.row * kSlots + kForwardSlot + end * kPushSlots;
      auto push = all.col(push_unit(line.push ^ end));
      push = patterns.col(bias);
      for (int place = 0; place < ray.length; ++place)
        push += patterns.col(bias + 1 + place) * all.col(ray.spots[place]);
      push = push.max(0);
    }
  }

  pool_units(model.tensors.at("counters"), features, all, kKindCount, inputs);
}

void compute_quick_units(const Model& model, const LineFeatures& features, float* units,
                         float* inputs) {
  const auto patterns = columns_of(model.tensors.at("quick.patterns"));
  const auto marks = columns_of(model.tensors.at("quick.marks"));
  Eigen::Map<Eigen::ArrayXXf> spots(units, model.shape[kQuickWidth], kSpotCount);
  spots.setZero();
  const auto add_slots = [&](int spot, int first) {
    features.for_each_crossing(spot, [&](int row, int place) {
      spots.col(spot) += patterns.col(row * kQuickSlots + first + place);
    });
  };
  for (int spot = 0; spot < kSpotCount; ++spot) add_slots(spot, 0);
  features.for_each_mark([&](int spot, int row) {
    spots.col(spot) += marks.col(row);
    if (is_gipf_mark(row)) add_slots(spot, kFirstGipfSlot);
  });
  spots = spots.max(0).square();
  pool_units(model.tensors.at("quick.counters"), features, spots, kSpotKinds, inputs);
}

}  // namespace gipfel
