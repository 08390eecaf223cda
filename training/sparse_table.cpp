#include "training/sparse_table.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <numeric>

namespace gipfel {

void update_touched_rows(const RowState& table, int width, std::span<const TableGradient> slices,
                         const AdamStep& step) {
  const auto for_each_use = [&](const auto& visit) {
    for (const TableGradient& slice : slices) {
      for (size_t i = 0; i < slice.features.size(); ++i) {
        for (const uint16_t row : slice.features[i].rows())
          visit(row, slice.sums_gradient + i * width);
      }
    }
  };
  // A counting sort by row, so that each row is read and written once.
  std::vector<uint32_t> starts(kTableRows + 1);
  for_each_use([&](uint16_t row, const float* /*gradient*/) { ++starts[row]; });
  std::vector<uint16_t> touched;
  for (uint16_t row = 0; row < kTableRows; ++row) {
    if (starts[row] != 0) touched.push_back(row);
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<const float*> gradients(starts.back());
  for_each_use([&](uint16_t row, const float* gradient) { gradients[--starts[row]] = gradient; });

  tbb::parallel_for(tbb::blocked_range<size_t>(0, touched.size(), 256), [&](const auto& range) {
    for (size_t i = range.begin(); i != range.end(); ++i) {
      const size_t row = touched[i];
      const size_t first = row * width;
      update_table_row({table.weights + first, table.means + first, table.squares + first}, width,
                       std::span(gradients).subspan(starts[row], starts[row + 1] - starts[row]),
                       step);
    }
  });
}

}  // namespace gipfel
