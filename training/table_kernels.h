#pragma once

#include <span>

#include "training/adamw.h"

// The inner loops of training the `line` table. Widths are multiples of 32.
namespace gipfel {

void sum_table_rows(const float* table, int width, std::span<const uint16_t> rows, float* sum);

struct RowState {
  float* weights;
  float* means;
  float* squares;
};

// One AdamW step on one row, whose gradient is the sum of `gradients`.
void update_table_row(const RowState& row, int width, std::span<const float* const> gradients,
                      const AdamStep& step);

}  // namespace gipfel
