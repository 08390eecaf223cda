#pragma once

#include "models/line/gradient_pass.h"
#include "training/adamw.h"

namespace gipfel {

struct AdamRow {
  float* weights;
  float* means;
  float* squares;
};

// AdamW over only the rows that the passes touched, which it clears. The other rows' moments and
// decay stand still. `first` is the table's first row. Uses any idle threads of the arena.
void update_touched_rows(const AdamRow& first, std::span<LinePass::Table* const> parts,
                         const AdamStep& step);

}  // namespace gipfel
