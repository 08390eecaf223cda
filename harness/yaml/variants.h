#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/value.h"

namespace gipfel {

inline constexpr size_t kMaxVariants = 256;

// One point of a sweep: a map from dotted paths to values.
struct Variant {
  Value assignments;

  // Returns a text such as `training.reuse=4, selfplay.simulations=32`.
  std::string name() const;
};

// Returns every combination of the lists that `axes` maps dotted paths to. If there are too many,
// it throws an Error that ends with `advice`.
std::vector<Variant> make_grid(const Value& axes, std::string_view advice);

// `vary` maps each dotted path to a list of values, or to `{min, max, log}`. With `samples` at 0
// the variants are the whole grid; otherwise that many distinct ones are sampled. `is_integer` says
// whether a path's setting takes only whole numbers.
std::vector<Variant> make_variants(const Value& vary, size_t samples, uint64_t seed,
                                   const std::function<bool(const std::string&)>& is_integer);

// Combines each map of assignments in `listed` with each of `variants`.
std::vector<Variant> crossed(const Value& listed, const std::vector<Variant>& variants);

}  // namespace gipfel
