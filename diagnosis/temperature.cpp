#include "diagnosis/temperature.h"

#include <cmath>

#include "diagnosis/evaluated.h"
#include "models/network/temperature.h"

namespace gipfel {
namespace {

// The priors' entropy should be this share of a uniform policy's, over at most kMostTurns turns.
// A search cannot try the hundreds that potentials allow, so its priors must not spread over them.
constexpr double kEntropyShare = 0.8;
constexpr size_t kMostTurns = 32;
constexpr int kBisections = 9;

// The highest logit must be 0.
double entropy(std::span<const float> logits, float temperature) {
  float partition = 0;
  float weighted = 0;
  for (const float logit : logits) {
    const float weight = std::exp(logit / temperature);
    partition += weight;
    weighted += weight * logit / temperature;
  }
  return std::log(partition) - weighted / partition;
}

}  // namespace

float suited_temperature(const Evaluator& evaluator, std::span<const RuledPosition> positions) {
  std::vector<std::vector<float>> all_logits;
  double wanted = 0;
  // Each run of positions with the same rules is evaluated together.
  while (!positions.empty()) {
    const Rules& rules = *positions.front().rules;
    const size_t count =
        std::ranges::find_if(positions, [&](const auto& each) { return *each.rules != rules; }) -
        positions.begin();
    with_game_type(rules, [&]<GameType G>(G) {
      for_each_evaluated<G>(
          evaluator, rules, count, [&](size_t i) { return position_in<G>(positions[i].position); },
          [&](size_t /*i*/, const Leaf& leaf) {
            const float highest = leaf.logits[first_choice(leaf)];
            for (float& logit : all_logits.emplace_back(leaf.logits)) logit -= highest;
            wanted += kEntropyShare * std::log(std::min(leaf.logits.size(), kMostTurns));
          });
    });
    positions = positions.subspan(count);
  }

  float low = 1;
  auto high = static_cast<float>(kHighestTemperature);
  for (int i = 0; i < kBisections; ++i) {
    const float middle = std::sqrt(low * high);
    double sum = 0;
    for (const auto& logits : all_logits) sum += entropy(logits, middle);
    (sum < wanted ? low : high) = middle;
  }
  return std::round(100 * low) / 100;
}

}  // namespace gipfel
