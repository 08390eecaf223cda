#include "models/line/units.h"

#include "models/line/tensor_columns.h"

namespace gipfel {

void compute_units(const Model& model, const LineFeatures& features, float* units, float* inputs) {
  const auto patterns = columns_of(model.tensors.at("patterns"));
  const auto marks = columns_of(model.tensors.at("marks"));
  const auto counters = columns_of(model.tensors.at("counters"));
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

  Eigen::Map<Eigen::ArrayXf> counted(inputs, kCounterWidth);
  counted.setZero();
  for (const int row : features.counters()) counted += counters.col(row);
  counted = counted.max(0);
  Eigen::Map<Eigen::ArrayXXf> pools(inputs + kCounterWidth, model.shape[kLineWidth], kKindCount);
  pools.setZero();
  for (int unit = 0; unit < kUnitCount; ++unit) {
    if (kUnitKinds[unit] < kKindCount) pools.col(kUnitKinds[unit]) += kPoolShare * all.col(unit);
  }
}

}  // namespace gipfel
