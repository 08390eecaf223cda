#pragma once

#include "models/line/gradient_pass.h"
#include "training/adamw.h"

namespace gipfel {

struct AdamRow {
  float* weights;
  float* means;
  float* squares;
};

// Applies AdamW to only the rows that the passes touched, which it clears. The other rows' moments
// and decay stand still. `first` is the table's first row; those from `begin` up to `end` are
// updated.
void update_touched_rows(const AdamRow& first, std::span<LinePass::Table* const> parts,
                         size_t begin, size_t end, const AdamStep& step);

}  // namespace gipfel
