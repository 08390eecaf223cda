#pragma once

#include <algorithm>
#include <numeric>

#include "base/portable_math.h"
#include "models/network/evaluator.h"

namespace gipfel {

// Returns the softmax of an evaluated leaf's logits.
inline std::vector<float> policy_of(const Leaf& leaf) {
  std::vector<float> policy = leaf.logits;
  const float highest = std::ranges::max(policy);
  for (float& share : policy) share = portable_exp(share - highest);
  const float total = std::reduce(policy.begin(), policy.end());
  for (float& share : policy) share /= total;
  return policy;
}

}  // namespace gipfel
