#pragma once

#include "models/network/stack_inputs.h"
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
  // An Error if a sample has potentials, and the network does not.
  Batch(std::span<const Sample* const> samples, Random& random,
        bool network_has_potentials = false);

  std::span<const AnyPosition> inputs() const { return inputs_; }

  // From the network's [samples, output_count] outputs. Writes to `gradients`, of that
  // shape, the gradient of `scale` times the summed loss: the policy's cross-entropy, plus
  // `value_weight` times the value's, plus `auxiliary_weight` times the auxiliary targets'.
  // Positions have differing numbers of turns, so this is several times quicker than autograd over
  // padded tensors.
  Losses score(const float* outputs, const TrainingSettings& settings, float scale,
               float* gradients) const;

  // With actions as the symmetry has moved them. A sample has only those of its own game.
  std::span<const ActionEncoding> encodings(size_t example) const { return encodings_.of(example); }

 private:
  template <typename Encoding>
  struct Encodings {
    std::vector<Encoding> all;
    std::vector<size_t> starts{0};

    std::span<const Encoding> of(size_t example) const {
      return std::span(all).subspan(starts[example], starts[example + 1] - starts[example]);
    }
  };

  std::span<const Sample* const> samples_;
  int output_count_;
  std::vector<AnyPosition> inputs_;
  std::vector<Bitboard> captures_;
  Encodings<ActionEncoding> encodings_;
  Encodings<StackActionEncoding> stack_encodings_;
};

}  // namespace gipfel
