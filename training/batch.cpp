#include "training/batch.h"

#include <cmath>

#include "core/potentials/stack_symmetry.h"
#include "models/network/heads.h"

namespace gipfel {
namespace {

// Returns the loss, and leaves its gradient in place of the logits.
double cross_entropy(std::span<float> logits, std::span<const PolicyEntry> policy) {
  const float highest = std::ranges::max(logits);
  float expected = 0;
  for (const PolicyEntry& share : policy)
    expected += share.probability * (logits[share.turn] - highest);
  for (float& logit : logits) logit = portable_exp(std::max(logit - highest, -40.0F));
  float total = 0;
  for (const float weight : logits) total += weight;
  for (float& weight : logits) weight /= total;
  for (const PolicyEntry& share : policy) logits[share.turn] -= share.probability;
  return std::log(total) - expected;
}

// The policy's loss. It keeps its buffers from one position to the next.
class PolicyLoss {
 public:
  // Returns the cross-entropy, and adds `scale` times its gradient.
  template <typename Encoding>
  double score(const float* outputs, std::span<const Encoding> encodings,
               std::span<const PolicyEntry> policy, float scale, float* gradients) {
    logits_.resize(encodings.size());
    best_encodings_.resize(encodings.size());
    size_t turns = 0;
    for (size_t i = 0; i < encodings.size(); ++i) {
      const float logit = encoding_logit(outputs, encodings[i]);
      const uint32_t turn = encodings[i].turn;
      const bool is_first = turn == turns;
      turns += is_first ? 1 : 0;
      if (is_first || logit > logits_[turn]) {
        logits_[turn] = logit;
        best_encodings_[turn] = i;
      }
    }
    const double loss = cross_entropy(std::span(logits_).first(turns), policy);
    for (size_t turn = 0; turn < turns; ++turn) {
      const float gradient = scale * logits_[turn];
      for_each_term(encodings[best_encodings_[turn]],
                    [&](int output, float factor) { gradients[output] += gradient * factor; });
    }
    return loss;
  }

 private:
  std::vector<float> logits_;
  std::vector<size_t> best_encodings_;
};

// The material has a Huber loss, and each spot's capture has a cross-entropy.
void auxiliary_gradients(const float* outputs, float material, Bitboard captures, float weight,
                         float* gradients) {
  constexpr float kSpotWeight = 0.15F;
  constexpr float kUsualLogit = -3;  // Captures are rare.
  gradients[kMaterialOutput] =
      weight * std::clamp(outputs[kMaterialOutput] - material, -1.0F, 1.0F);
  for (int output = kCaptureOutputs; output < kTrainingOutputCount; ++output)
    gradients[output] = weight * kSpotWeight / (1 + portable_exp(-kUsualLogit - outputs[output]));
  for_each_spot(captures, [&](Spot spot) {
    gradients[kCaptureOutputs + ordinal(spot)] -= weight * kSpotWeight;
  });
}

}  // namespace

Batch::Batch(std::span<const Sample* const> samples, uint64_t seed, bool network_has_potentials)
    : samples_(samples), output_count_(output_count(network_has_potentials)) {
  inputs_.reserve(samples.size());
  encodings_.all.reserve(samples.size() * kPushCount);
  TurnList list;
  StackTurnList stack_list;
  for (const Sample* sample : samples) {
    __builtin_prefetch(sample->shares);
    const auto symmetry = static_cast<Symmetry>(Random(seed++).below(kSymmetryCount));
    const auto add = [&](auto& turns, const auto& position, auto& encodings) {
      turns.generate(*sample->rules, position);
      inputs_.emplace_back(transformed(turns.settled(), symmetry));
      encodings.all.insert(encodings.all.end(), turns.encodings().begin(), turns.encodings().end());
      transform_actions(std::span(encodings.all).subspan(encodings.starts.back()), symmetry);
    };
    if (sample->stacks == nullptr) {
      add(list, sample->position, encodings_);
    } else {
      if (!network_has_potentials) throw Error(kLacksPotentials);
      add(stack_list, *sample->stacks, stack_encodings_);
    }
    captures_.push_back(transformed(sample->auxiliary.captures, symmetry));
    encodings_.starts.push_back(encodings_.all.size());
    stack_encodings_.starts.push_back(stack_encodings_.all.size());
  }
}

Losses Batch::score(size_t example, const float* outputs, const TrainingSettings& settings,
                    float scale, float* gradients) const {
  const Sample& sample = *samples_[example];
  std::fill_n(gradients, output_count_, 0.0F);
  const float error = value_error(example, outputs[kValueOutput]);
  gradients[kValueOutput] = scale * settings.value_weight * error;

  auxiliary_gradients(outputs, sample.auxiliary.material, captures_[example],
                      scale * settings.auxiliary_weight, gradients);

  thread_local PolicyLoss policy;
  const auto score_policy = [&](const auto& encodings) {
    return policy.score(outputs, encodings.of(example), sample.policy(), scale, gradients);
  };
  return {sample.stacks == nullptr ? score_policy(encodings_) : score_policy(stack_encodings_),
          error * error, 1};
}

}  // namespace gipfel
