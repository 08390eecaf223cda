#pragma once

#include "models/line/features.h"
#include "models/network/heads.h"
#include "models/network/weights.h"

// Every back end reads the `line` network's shape from here. docs/architecture.md describes
// it.
namespace gipfel {

inline constexpr int kWidthMultiple = 32;
inline constexpr int kMaxWidth = 128;
inline constexpr int kMaxHidden = 1024;

inline constexpr NetworkSize kLineWidth{
    "width", 32, kWidthMultiple, kMaxWidth,
    "the numbers that it keeps for each spot and each push, a multiple of 32."};
inline constexpr NetworkSize kLineHidden{"hidden", 128, kWidthMultiple, kMaxHidden,
                                         "the size of the dense layers, a multiple of 32."};
inline constexpr NetworkSize kLineResidualLayers{"residual_layers", 1, 0, 16,
                                                 "how many residual layers."};

TensorSpecs line_specs(const NetworkShape& shape);
inline constexpr std::array<std::string_view, 3> kLineTables{"patterns", "marks", "counters"};
// Names the dense layers in order: `hidden`, each residual layer, and `heads`.
std::vector<std::string> line_layer_names(const NetworkShape& shape);

// Gives every pattern the same gates and every position the same queries, on top of their random
// weights, so that what one pattern learns is of use with the others from the first step.
void initialise_line(Model& model, Random& random);

// The first dense layer takes the counters' sum, and then the sum of the units of each kind.
inline constexpr int kCounterWidth = 64;
inline constexpr float kPoolShare = 0.25F;
constexpr int dense_inputs(int width) { return kCounterWidth + kKindCount * width; }

// The last layer first gives the value and the move features' weights, as every network does. The
// single's plane and the GIPF piece's each get a bias for each kind of action, a query for spots
// and a query for pushes. The material, the bias for captures and their query are only for
// training.
inline constexpr int kFirstKindBias = kActionOutputs;
inline constexpr int kMaterialHead = kFirstKindBias + 2 * kKindCount;
inline constexpr int kCaptureBias = kMaterialHead + 1;
inline constexpr int kFirstQuery = kCaptureBias + 1;
inline constexpr int kQueryCount = 5;
constexpr int capture_query(int width) { return kFirstQuery + (kQueryCount - 1) * width; }

// For potentials, the last layer also gives the further move features' weights, each further
// plane's biases, and then each one's two queries.
inline constexpr int kMorePlanes = kPlaneCount - kBasePlaneCount;
inline constexpr int kMoreScalars = kMoreMoveFeatures + kMorePlanes * kKindCount;
constexpr int more_heads(int width) { return kFirstQuery + kQueryCount * width; }
constexpr int bias_start(int plane, int width) {
  if (plane < kBasePlaneCount) return kFirstKindBias + plane * kKindCount;
  return more_heads(width) + kMoreMoveFeatures + (plane - kBasePlaneCount) * kKindCount;
}
constexpr int query_start(int plane, int width) {
  if (plane < kBasePlaneCount) return kFirstQuery + 2 * plane * width;
  return more_heads(width) + kMoreScalars + 2 * (plane - kBasePlaneCount) * width;
}
constexpr int plane_count(bool potentials) { return potentials ? kPlaneCount : kBasePlaneCount; }
constexpr int dense_outputs(int width, bool potentials) {
  return potentials ? query_start(kPlaneCount, width) : more_heads(width);
}

// Copies the outputs that the last layer gives directly.
inline void write_value_and_feature_weights(const float* heads, int width, bool potentials,
                                            float* outputs) {
  std::copy_n(heads, kActionOutputs, outputs);
  if (potentials)
    std::copy_n(heads + more_heads(width), kMoreMoveFeatures, outputs + kMoreMoveFeatureOutputs);
}

constexpr int unit_of_action(int action) {
  return action < kSpotCount ? action : push_unit(action - kSpotCount);
}

// Returns a [kKindCount, kSingleActionCount] matrix with 1 where the action's unit is of that kind.
inline std::vector<float> kind_members() {
  std::vector<float> members(kKindCount * kSingleActionCount);
  for (int action = 0; action < kSingleActionCount; ++action)
    members[kUnitKinds[unit_of_action(action)] * kSingleActionCount + action] = 1;
  return members;
}

// Writes a plane's action logits from the units' scores, which are their dot products with the
// queries. An appearance also gets the scores of the pushes that make it. `scores` is changed.
inline void write_actions(const LineFeatures& features, const float* heads, int width, int plane,
                          float* scores, float* outputs) {
  for (const LineFeatures::LineLookup& line : features.lines) {
    scores[line.appearance(0)] += scores[push_unit(line.push)];
    scores[line.appearance(1)] += scores[push_unit(line.push ^ 1)];
  }
  const float* const biases = heads + bias_start(plane, width);
  float* const actions = outputs + action_output(plane * kSingleActionCount);
#pragma GCC unroll 79
  for (int action = 0; action < kSingleActionCount; ++action)
    actions[action] = scores[unit_of_action(action)] + biases[kUnitKinds[unit_of_action(action)]];
}

}  // namespace gipfel
