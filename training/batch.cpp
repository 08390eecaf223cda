#include "training/batch.h"

#include <cmath>

#include "core/symmetry.h"
#include "models/network/heads.h"

namespace gipfel {
namespace {

// One position's turns.
struct TurnScores {
  std::vector<float> logits;
  std::vector<const Route*> best_routes;

  void fill(const float* outputs, std::span<const Route> routes) {
    logits.resize(routes.size());
    best_routes.resize(routes.size());
    size_t turns = 0;
    for (const Route& route : routes) {
      const float logit = route_logit(outputs, route.action, route.facts);
      const bool is_first = route.turn == turns;
      turns += is_first ? 1 : 0;
      if (is_first || logit > logits[route.turn]) {
        logits[route.turn] = logit;
        best_routes[route.turn] = &route;
      }
    }
    logits.resize(turns);
  }
};

// Returns the loss, and leaves its gradient in place of the logits.
double cross_entropy(std::span<float> logits, std::span<const TurnShare> policy) {
  const float highest = std::ranges::max(logits);
  float expected = 0;
  for (const TurnShare& share : policy)
    expected += share.probability * (logits[share.turn] - highest);
  for (float& logit : logits) logit = portable_exp(std::max(logit - highest, -40.0F));
  float total = 0;
  for (const float weight : logits) total += weight;
  for (float& weight : logits) weight /= total;
  for (const TurnShare& share : policy) logits[share.turn] -= share.probability;
  return std::log(total) - expected;
}

// A Huber loss for the material, and a cross-entropy for each spot.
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

Batch::Batch(std::span<const Sample* const> samples, Random& random) : samples_(samples) {
  inputs_.reserve(samples.size());
  routes_.reserve(samples.size() * kPushCount);
  TurnList list;
  for (const Sample* sample : samples) {
    __builtin_prefetch(sample->shares);
    const auto symmetry = static_cast<Symmetry>(random.below(kSymmetryCount));
    list.generate(*sample->rules, sample->position);
    inputs_.push_back(transformed(list.settled(), symmetry));
    captures_.push_back(transformed(sample->auxiliary.captures, symmetry));
    routes_.insert(routes_.end(), list.routes().begin(), list.routes().end());
    transform_actions(std::span(routes_).subspan(route_starts_.back()), symmetry);
    route_starts_.push_back(routes_.size());
  }
}

Losses Batch::score(const float* outputs, const TrainingSettings& settings, float scale,
                    float* gradients) const {
  std::fill_n(gradients, samples_.size() * kTrainingOutputCount, 0.0F);
  Losses losses{.samples = std::ssize(samples_)};
  TurnScores turns;
  for (size_t i = 0; i < samples_.size();
       ++i, outputs += kTrainingOutputCount, gradients += kTrainingOutputCount) {
    // The gradient of the cross-entropy of winning, which unlike a squared error's does not vanish
    // where the network is sure and wrong.
    const float miss = portable_tanh(outputs[kValueOutput]) - samples_[i]->value;
    losses.value += miss * miss;
    gradients[kValueOutput] = scale * settings.value_weight * miss;

    auxiliary_gradients(outputs, samples_[i]->auxiliary.material, captures_[i],
                        scale * settings.auxiliary_weight, gradients);

    turns.fill(outputs, routes(i));
    losses.policy += cross_entropy(turns.logits, samples_[i]->policy());
    std::array<float, kFactCount> fact_gradients{};
    for (size_t turn = 0; turn < turns.logits.size(); ++turn) {
      const Route& route = *turns.best_routes[turn];
      const float gradient = scale * turns.logits[turn];
      gradients[kActionOutputs + static_cast<int>(route.action)] += gradient;
      if (std::bit_cast<uint64_t>(route.facts) == 0) continue;
      for (int fact = 0; fact < kFactCount; ++fact) {
        fact_gradients[fact] += gradient * static_cast<float>(route.facts[fact]);
      }
    }
    std::ranges::copy(fact_gradients, gradients + kFactOutputs);
  }
  return losses;
}

}  // namespace gipfel
