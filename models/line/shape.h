#pragma once

#include "models/line/features.h"
#include "models/network/heads.h"
#include "models/network/weights.h"

// The `line` network's shape, which every way of running it reads. docs/architecture.md describes
// it.
namespace gipfel {

TensorSpecs line_specs(const NetworkShape& shape);
inline constexpr std::array<std::string_view, 3> kLineTables{"patterns", "marks", "counters"};
// The dense layers in order: `hidden`, each residual one, `heads`.
std::vector<std::string> line_layer_names(const NetworkShape& shape);

Model random_line_model(const NetworkShape& shape, uint64_t seed);

// The first dense layer takes the counters' sum, and then the sum of the units of each kind.
inline constexpr int kCounterWidth = 64;
inline constexpr float kPoolShare = 0.25F;
constexpr int dense_inputs(int width) { return kCounterWidth + kKindCount * width; }

// The last gives the value and the facts' weights as every network does. Then, for a single and for
// a GIPF piece, a bias for each kind of action; and for each, a query for spots and one for pushes.
// The material, the bias for captures and their query are only for training.
inline constexpr int kFirstKindBias = kActionOutputs;
inline constexpr int kMaterialHead = kFirstKindBias + 2 * kKindCount;
inline constexpr int kCaptureBias = kMaterialHead + 1;
inline constexpr int kFirstQuery = kCaptureBias + 1;
inline constexpr int kQueryCount = 5;
constexpr int query_start(bool gipf, int width) { return kFirstQuery + (gipf ? 2 * width : 0); }
constexpr int capture_query(int width) { return kFirstQuery + (kQueryCount - 1) * width; }
constexpr int dense_outputs(int width) { return kFirstQuery + kQueryCount * width; }

constexpr int unit_of_action(int action) {
  return action < kSpotCount ? action : push_unit(action - kSpotCount);
}

// [kKindCount, kSingleActionCount]: 1 where the action's unit is of that kind.
inline std::vector<float> kind_members() {
  std::vector<float> members(kKindCount * kSingleActionCount);
  for (int action = 0; action < kSingleActionCount; ++action)
    members[kUnitKinds[unit_of_action(action)] * kSingleActionCount + action] = 1;
  return members;
}

// From each unit's score, which is its product with its query. An appearance also gets the scores
// of the pushes that make it. `scores` is changed.
inline void write_actions(const LineFeatures& features, const float* heads, bool gipf,
                          float* scores, float* outputs) {
  for (const LineFeatures::Reading& line : features.lines) {
    scores[line.appearances[0]] += scores[push_unit(line.push)];
    scores[line.appearances[1]] += scores[push_unit(line.push ^ 1)];
  }
  const float* const biases = heads + kFirstKindBias + (gipf ? kKindCount : 0);
  float* const actions = outputs + kActionOutputs + (gipf ? kSingleActionCount : 0);
#pragma GCC unroll 79
  for (int action = 0; action < kSingleActionCount; ++action)
    actions[action] = scores[unit_of_action(action)] + biases[kUnitKinds[unit_of_action(action)]];
}

}  // namespace gipfel
