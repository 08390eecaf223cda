#pragma once

#include "training/replay_window.h"

namespace gipfel {

// Sums over samples.
struct Losses {
  double policy = 0;  // cross-entropy against the search's policy
  double value = 0;   // squared error
  int64_t samples = 0;

  Losses& operator+=(const Losses& other) {
    policy += other.policy;
    value += other.value;
    samples += other.samples;
    return *this;
  }
};

// Samples made ready for a network, each under a random one of the 12 symmetries.
class Batch {
 public:
  Batch(std::span<const Sample* const> samples, Random& random);

  std::span<const Position> inputs() const { return inputs_; }

  // From the network's [samples, kTrainingOutputCount] outputs. Writes to `gradients`, of that
  // shape, the gradient of `scale` times the summed loss: the policy's cross-entropy, plus
  // `value_weight` times the value's, plus `auxiliary_weight` times the auxiliary targets'.
  // Positions have differing numbers of turns, so this is several times quicker than autograd over
  // padded tensors.
  Losses score(const float* outputs, const TrainingSettings& settings, float scale,
               float* gradients) const;

  // With actions as the symmetry has moved them.
  std::span<const Route> routes(size_t example) const {
    return std::span(routes_).subspan(route_starts_[example],
                                      route_starts_[example + 1] - route_starts_[example]);
  }

 private:
  std::span<const Sample* const> samples_;
  std::vector<Position> inputs_;
  std::vector<Bitboard> captures_;
  std::vector<Route> routes_;
  std::vector<size_t> route_starts_{0};
};

}  // namespace gipfel
