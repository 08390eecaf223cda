#pragma once

#include "models/line/shape.h"

// A `line` model's quick network gives only a value, at a third of the main network's cost. The two
// share no weights, and docs/architecture.md describes both.
namespace gipfel {

inline constexpr int kMaxQuickWidth = 64;
inline constexpr NetworkSize kQuickWidth{
    .key = "quick_width",
    .default_value = 32,
    .min = 0,
    .max = kMaxQuickWidth,
    .help = "the width of [the quick network](architecture.md#networks): 32, 64, or 0 for none.",
    .is_optional_part = true};

// The names of the quick network's tensors start with this.
inline constexpr std::string_view kQuickPrefix = "quick.";
inline std::vector<std::string> quick_layer_names() {
  return {"quick.hidden", "quick.residual.0", "quick.heads"};
}

// A pattern's row has a vector for each spot, and then one for each that a GIPF piece there adds.
inline constexpr int kFirstGipfSlot = kLongestLine;
inline constexpr int kQuickSlots = 2 * kLongestLine;

constexpr int quick_inputs(int width) { return kCounterWidth + kSpotKinds * width; }
constexpr int quick_hidden(int width) { return 2 * width; }

}  // namespace gipfel
