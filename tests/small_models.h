#pragma once

#include "base/random.h"
#include "models/model.h"

namespace gipfel {

// NOLINTBEGIN(readability-identifier-naming): they are constants, but a shape cannot be constexpr.
inline const NetworkShape kSmallLine = parse_shape("width=32 hidden=32");
inline const NetworkShape kSmallStackLine = parse_shape("width=32 hidden=32 potentials=true");
inline const NetworkShape kSmallQuickLine = parse_shape("width=32 hidden=32 quick_width=32");
inline const NetworkShape kSmallQuickStackLine =
    parse_shape("width=32 hidden=32 quick_width=32 potentials=true");
inline const NetworkShape kSmallTransformer =
    parse_shape("type=transformer channels=16 layers=2 heads=2");
// NOLINTEND(readability-identifier-naming)

// Untrained, but with outputs that differ between positions about as a trained model's do.
inline Model lively_model(const NetworkShape& shape, uint64_t seed = 1) {
  Model model = random_model(shape, seed);
  Random random(seed);
  for (auto& [name, tensor] : model.tensors) {
    for (float& value : tensor.values) {
      if (name == "patterns" || name == "quick.marks") value *= 3;
      // The slots for GIPF pieces start at zero, which would hide an error in them.
      if (name == "quick.patterns") value = static_cast<float>(random.uniform() - 0.5);
      if (name.ends_with("heads.weight")) value *= 4;
      if (name.ends_with(".bias")) value = static_cast<float>(random.uniform() - 0.5) / 5;
    }
  }
  return model;
}

}  // namespace gipfel
