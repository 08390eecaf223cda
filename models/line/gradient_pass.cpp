#include "models/line/gradient_pass.h"

#include <numeric>

namespace gipfel {
namespace {

// A score for each unit that each of the five queries meets.
constexpr int kScores = kQueryCount * kFirstPushUnit;

LinePass::Table empty_table(int rows, int row_size) {
  return {row_size, AlignedVector<float>(rows * row_size), std::vector<uint8_t>(rows)};
}

// The reverse of write_actions.
void spread_action_gradients(const LineFeatures& features, const float* output_gradients, bool gipf,
                             float* of_scores, float* of_heads) {
  const float* const of_actions =
      output_gradients + kActionOutputs + (gipf ? kSingleActionCount : 0);
  float* const of_biases = of_heads + kFirstKindBias + (gipf ? kKindCount : 0);
  for (int action = 0; action < kSingleActionCount; ++action)
    of_scores[unit_of_action(action)] = of_actions[action];
  for (int kind = 0; kind < kKindCount; ++kind) {
    float sum = 0;
    for (int i = 0; i < kUnitsByKind[kind].count; ++i)
      sum += of_scores[kUnitsByKind[kind].units[i]];
    of_biases[kind] = sum;
  }
  for (const LineFeatures::Reading& line : features.lines) {
    of_scores[push_unit(line.push)] += of_scores[line.appearances[0]];
    of_scores[push_unit(line.push ^ 1)] += of_scores[line.appearances[1]];
  }
}

}  // namespace

LinePass::LinePass(const LineTables& weights)
    : tables{empty_table(kPatternRows, kSlots * weights.width),
             empty_table(kMarkRows, weights.width), empty_table(kCounterRows, kCounterWidth)},
      weights_(weights) {}

void LinePass::compute_inputs(std::span<const Position> positions, float* inputs) {
  const size_t size = kUnitCount * weights_.width;
  features_ = {positions.begin(), positions.end()};
  units_.resize(std::max(units_.size(), positions.size() * size));
  for (size_t i = 0; i < features_.size(); ++i)
    line_kernels().compute_units(weights_, features_[i], &units_[i * size],
                                 inputs + i * dense_inputs(weights_.width));
}

void LinePass::compute_outputs(const float* heads, float* outputs) const {
  const int width = weights_.width;
  std::array<float, kUnitCount> scores{};
  for (size_t i = 0; i < features_.size();
       ++i, heads += dense_outputs(width), outputs += kTrainingOutputCount) {
    std::copy_n(heads, kActionOutputs, outputs);
    for (const bool gipf : {false, true}) {
      if (gipf && !features_[i].gipf_may_enter) continue;
      for (const int half : {0, 1}) {
        line_kernels().score_units(units_of(i) + half * kFirstPushUnit * width,
                                   heads + query_start(gipf, width) + half * width, width,
                                   &scores[half * kFirstPushUnit]);
      }
      write_actions(features_[i], heads, gipf, scores.data(), outputs);
    }
    outputs[kMaterialOutput] = heads[kMaterialHead];
    line_kernels().score_units(units_of(i), heads + capture_query(width), width, scores.data());
    for (int spot = 0; spot < kSpotCount; ++spot)
      outputs[kCaptureOutputs + spot] = scores[spot] + heads[kCaptureBias];
  }
}

void LinePass::compute_head_gradients(const float* output_gradients, float* head_gradients) {
  const int width = weights_.width;
  score_gradients_.assign(features_.size() * kScores, 0);
  for (size_t i = 0; i < features_.size(); ++i, output_gradients += kTrainingOutputCount) {
    float* const of_heads = head_gradients + i * dense_outputs(width);
    std::fill_n(of_heads, dense_outputs(width), 0.0F);
    std::copy_n(output_gradients, kActionOutputs, of_heads);
    for (const bool gipf : {false, true}) {
      if (gipf && !features_[i].gipf_may_enter) continue;
      float* const of_scores = &score_gradients_[i * kScores + (gipf ? kUnitCount : 0)];
      spread_action_gradients(features_[i], output_gradients, gipf, of_scores, of_heads);
      for (const int half : {0, 1}) {
        line_kernels().query_gradients(units_of(i) + half * kFirstPushUnit * width,
                                       of_scores + half * kFirstPushUnit, width,
                                       of_heads + query_start(gipf, width) + half * width);
      }
    }
    float* const of_captures = &score_gradients_[i * kScores + 2 * kUnitCount];
    std::copy_n(output_gradients + kCaptureOutputs, kSpotCount, of_captures);
    of_heads[kMaterialHead] = output_gradients[kMaterialOutput];
    of_heads[kCaptureBias] = std::reduce(of_captures, of_captures + kSpotCount);
    line_kernels().query_gradients(units_of(i), of_captures, width,
                                   of_heads + capture_query(width));
  }
}

void LinePass::add_table_gradients(const float* inputs, const float* input_gradients,
                                   const float* heads) {
  const int width = weights_.width;
  const LineTables gradients{tables[0].gradients.data(), tables[1].gradients.data(),
                             tables[2].gradients.data(), width};
  for (size_t i = 0; i < features_.size(); ++i) {
    const size_t first = i * dense_inputs(width);
    line_kernels().add_gradients(
        weights_, features_[i],
        {units_of(i), inputs + first, input_gradients + first,
         heads + i * dense_outputs(width) + kFirstQuery, &score_gradients_[i * kScores]},
        gradients);
    for (const LineFeatures::Reading& line : features_[i].lines) tables[0].is_touched[line.row] = 1;
    features_[i].for_each_mark([&](int /*spot*/, int row) { tables[1].is_touched[row] = 1; });
    for (const int row : features_[i].counters) tables[2].is_touched[row] = 1;
  }
}

}  // namespace gipfel
