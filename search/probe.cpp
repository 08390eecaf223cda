#include "search/probe.h"

#include <functional>

namespace gipfel {
namespace {

// Four chains in a fixed order: quicker than one, and still the same on every CPU.
template <typename Combine>
float fold(std::span<const float> values, float start, const Combine& combine) {
  std::array<float, 4> chains{start, start, start, start};
  for (; values.size() >= 4; values = values.subspan(4)) {
    for (size_t i = 0; i < 4; ++i) chains[i] = combine(chains[i], values[i]);
  }
  for (const float value : values) chains[0] = combine(chains[0], value);
  return combine(combine(chains[0], chains[1]), combine(chains[2], chains[3]));
}

}  // namespace

void Probe::weigh(float temperature) {
  const std::span<float> logits = leaf.logits;
  const float highest = fold(logits, logits[0], [](float a, float b) { return a > b ? a : b; });
  const float sharpness = 1 / temperature;
  for (float& logit : logits) logit = portable_exp((logit - highest) * sharpness);
  total_weight = fold(logits, 0, std::plus());
}

}  // namespace gipfel
