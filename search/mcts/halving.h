#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

// This is sequential halving, from "Policy improvement by planning with Gumbel" (Danihelka et al.
// 2022).
namespace gipfel {

struct HalvingPhase {
  int turns = 0;  // how many of the best turns remain
  int64_t visits_each = 0;
};

// Returns phase number `phase`, counted from 0, when `considered` turns share `simulations`.
constexpr HalvingPhase halving_phase(int considered, int64_t simulations, int phase) {
  if (considered <= 1) return {1, simulations};
  const auto rounds = static_cast<int>(std::bit_width(static_cast<unsigned>(considered - 1)));
  const int turns = std::max(2, considered >> std::min(phase, 30));
  return {turns, std::max<int64_t>(1, simulations / (rounds * turns))};
}

}  // namespace gipfel
