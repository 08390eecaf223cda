#pragma once

#include "models/line/quick_shape.h"

namespace gipfel {

// Units are divided by this before they are pooled, so that twelve of them fit 16 bits.
inline constexpr int kPoolDivisor = 8;

// Each column of a `line` model's 16-bit tables and units has a quantisation scale, which is the
// finest at which no position can overflow.
struct UnitScales {
  std::vector<float> spots;
  std::vector<float> pushes;
  std::vector<float> counters;

  // Returns the scales of a row of `patterns`, as [kSlots, width].
  std::vector<float> by_slot() const;
  std::vector<float> of_dense_inputs() const;
};

UnitScales unit_scales(const Model& model);

// The quick network's patterns have 8 bits. A spot's sum is under 2^10, and is shifted by this
// many bits before it is squared as a fraction of 2^15.
inline constexpr int kQuickShift = 5;

struct QuickScales {
  std::vector<float> spots;
  std::vector<float> counters;

  std::vector<float> of_dense_inputs() const;
};

QuickScales quick_scales(const Model& model);

// Rounds each table of patterns as the int8 evaluator does.
void quantise_patterns(Model& model);

}  // namespace gipfel
