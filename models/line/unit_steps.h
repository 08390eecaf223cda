#pragma once

#include "models/line/shape.h"

namespace gipfel {

// Units are divided by this before they are pooled, so that twelve of them fit 16 bits.
inline constexpr int kPoolDivisor = 8;

// What one whole number is worth in each column of a `line` model's 16-bit tables and units: the
// finest steps at which no position can overflow.
struct UnitSteps {
  std::vector<float> spots;
  std::vector<float> pushes;
  std::vector<float> counters;

  // [kSlots, width], for a row of the patterns.
  std::vector<float> by_slot() const;
  std::vector<float> of_dense_inputs() const;
};

UnitSteps unit_steps(const Model& model);

// For a quantised file: whole numbers in `patterns`, and what each is worth in `patterns.scales`.
void pack_patterns(Model& model);
void unpack_patterns(Tensors& tensors);

}  // namespace gipfel
