#pragma once

#include <vector>

#include "models/features.h"
#include "training/table_kernels.h"

namespace gipfel {

// One slice of a batch: its positions' rows, and the gradient of each position's sum of them.
struct TableGradient {
  std::span<const LineFeatures> features;
  const float* sums_gradient;  // [positions, width]
};

// AdamW over only the rows that a batch touched. The other rows' moments and decay stand still.
// `table` holds the first row of each array. Uses any idle threads of the arena.
void update_touched_rows(const RowState& table, int width, std::span<const TableGradient> slices,
                         const AdamStep& step);

}  // namespace gipfel
