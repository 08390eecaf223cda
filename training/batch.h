#pragma once

#include "base/portable_math.h"
#include "models/network/stack_inputs.h"
#include "training/samples.h"
#include "training/settings.h"

namespace gipfel {

// The losses of some samples, summed.
struct Losses {
  double policy = 0;  // This is the cross-entropy against the policy target.
  double value = 0;   // This is the squared error.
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
  // Throws if a sample has potentials, and the network does not.
  // Sample i takes its symmetry from `seed + i`, so it does not matter how a batch is sliced.
  Batch(std::span<const Sample* const> samples, uint64_t seed, bool network_has_potentials = false);

  std::span<const AnyPosition> inputs() const { return inputs_; }

  // Returns how far the value of that output is above the example's target. This is the gradient of
  // the cross-entropy of winning. Unlike a squared error's, it does not vanish where the network is
  // sure and wrong.
  float value_error(size_t example, float output) const {
    return portable_tanh(output) - samples_[example]->value;
  }
  // Writes the gradients of `scale` times the value's loss, for a network with that output alone.
  void value_gradients(const float* outputs, float scale, float* gradients) const {
    for (size_t i = 0; i < samples_.size(); ++i) gradients[i] = scale * value_error(i, outputs[i]);
  }
  // Returns one example's losses, given the network's outputs for it. It also writes the gradient
  // of `scale` times the total loss: the policy's cross-entropy, plus `value_weight` times the
  // value's, plus `auxiliary_weight` times the auxiliary targets'. Positions have differing numbers
  // of turns, so this is several times quicker than autograd over padded tensors.
  Losses score(size_t example, const float* outputs, const TrainingSettings& settings, float scale,
               float* gradients) const;
  // Does the same for all the examples, with a row of each array for each.
  Losses score_all(const float* outputs, const TrainingSettings& settings, float scale,
                   float* gradients) const {
    Losses losses;
    for (size_t i = 0; i < samples_.size(); ++i)
      losses +=
          score(i, outputs + i * output_count_, settings, scale, gradients + i * output_count_);
    return losses;
  }

  // Returns the example's action encodings, under its symmetry. One with potentials has none here.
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
