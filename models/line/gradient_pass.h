#pragma once

#include <span>
#include <vector>

#include "base/aligned.h"
#include "models/line/gradient_kernels.h"

namespace gipfel {

// One thread's way through a `line` network's tables: forward to the dense layers, on from their
// heads to the outputs, and back. It sums the tables' gradients over any number of slices.
class LinePass {
 public:
  explicit LinePass(const LineTables& weights);

  // Each array is [positions, its size]. The calls go in this order.
  void compute_inputs(std::span<const AnyPosition> positions, float* inputs);
  void compute_outputs(const float* heads, float* outputs) const;
  void compute_head_gradients(const float* output_gradients, float* head_gradients);
  void add_table_gradients(const float* inputs, const float* input_gradients, const float* heads);

  struct Table {
    int row_size = 0;
    AlignedVector<float> gradients;
    std::vector<uint8_t> is_touched;  // by row
  };
  // Patterns, marks and counters.
  std::array<Table, 3> tables;

 private:
  const float* units_of(size_t position) const {
    return &units_[position * kUnitCount * weights_.width];
  }
  int head_count() const { return dense_outputs(weights_.width, weights_.potentials); }
  // For each position: the captures' scores, and then each plane's.
  int score_count() const { return kFirstPushUnit + plane_count(weights_.potentials) * kUnitCount; }

  LineTables weights_;
  std::vector<LineFeatures> features_;
  AlignedVector<float> units_;
  std::vector<float> score_gradients_;
};

}  // namespace gipfel
