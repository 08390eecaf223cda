#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/aligned.h"
#include "models/line/gradient_kernels.h"

namespace gipfel {

// One thread's forward and backward pass through all of a `line` network but its dense layers.
// It sums the tables' gradients over any number of slices.
class LinePass {
 public:
  // Given one position's outputs, it writes their gradients.
  using Loss = std::function<void(size_t position, const float* outputs, float* gradients)>;

  // The quick network's width is 0 if there is none.
  LinePass(const LineTables& weights, const LineTables& quick_weights);

  // Each array is [positions, its size]. The calls go in this order.
  void compute_inputs(std::span<const AnyPosition> positions, float* inputs);
  // `head_gradients` may be null, for a forward pass alone.
  void score(const float* heads, const Loss& loss, float* head_gradients);
  void add_table_gradients(const float* inputs, const float* input_gradients, const float* heads);
  // These two are the quick network's, for the positions of the last compute_inputs.
  void compute_quick_inputs(float* inputs);
  void add_quick_gradients(const float* inputs, const float* input_gradients);

  struct Table {
    int row_size = 0;
    AlignedVector<float> gradients;
    std::vector<uint8_t> is_touched;  // by row
  };
  // The tables are in the order of kLineTables, and then the quick network's likewise.
  std::vector<Table> tables;

 private:
  void compute_outputs(size_t position, const float* heads, float* outputs) const;
  void compute_head_gradients(size_t position, const float* output_gradients, float* of_heads);
  void add_empty_tables(const LineTables& weights, int row_slots);
  LineTables gradient_tables(size_t first, const LineTables& weights);
  void mark_touched_rows(size_t first_table);
  size_t after(size_t position) const { return std::min(position + 1, features_.size() - 1); }
  const float* units_of(size_t position) const {
    return &units_[position * kUnitCount * weights_.width];
  }
  int head_count() const { return dense_outputs(weights_.width, weights_.potentials); }
  // A position has the scores of its captures, and then those of each plane.
  int score_count() const { return kFirstPushUnit + plane_count(weights_.potentials) * kUnitCount; }

  LineTables weights_;
  LineTables quick_weights_;
  LineKernels kernels_;
  LineKernels quick_kernels_;
  std::vector<LineFeatures> features_;
  AlignedVector<float> units_;
  AlignedVector<float> quick_units_;
  std::vector<float> score_gradients_;
};

}  // namespace gipfel
