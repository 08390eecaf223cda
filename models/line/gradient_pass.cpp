#include "models/line/gradient_pass.h"

#include <numeric>

namespace gipfel {
namespace {

LinePass::Table empty_table(int rows, int row_size) {
  return {row_size, AlignedVector<float>(rows * row_size), std::vector<uint8_t>(rows)};
}

// This is the backward pass of write_actions.
void spread_action_gradients(const LineFeatures& features, const float* of_actions,
                             float* of_scores, float* of_biases) {
  for (int action = 0; action < kSingleActionCount; ++action)
    of_scores[unit_of_action(action)] = of_actions[action];
  for (int kind = 0; kind < kKindCount; ++kind) {
    float sum = 0;
    for (int i = 0; i < kUnitsByKind[kind].count; ++i)
      sum += of_scores[kUnitsByKind[kind].units[i]];
    of_biases[kind] = sum;
  }
  for (const LineFeatures::LineLookup& line : features.lines) {
    of_scores[push_unit(line.push)] += of_scores[line.appearance(0)];
    of_scores[push_unit(line.push ^ 1)] += of_scores[line.appearance(1)];
  }
}

}  // namespace

LinePass::LinePass(const LineTables& weights, const LineTables& quick_weights)
    : weights_(weights),
      quick_weights_(quick_weights),
      kernels_(line_kernels(weights.width)),
      quick_kernels_(line_kernels(quick_weights.width)) {
  add_empty_tables(weights, kSlots);
  if (quick_weights.width > 0) add_empty_tables(quick_weights, kQuickSlots);
}

void LinePass::add_empty_tables(const LineTables& weights, int row_slots) {
  tables.push_back(empty_table(kPatternRows, row_slots * weights.width));
  tables.push_back(empty_table(mark_rows(weights.potentials), weights.width));
  tables.push_back(empty_table(counter_table_rows(weights.potentials), kCounterWidth));
}

LineTables LinePass::gradient_tables(size_t first, const LineTables& weights) {
  return {tables[first].gradients.data(), tables[first + 1].gradients.data(),
          tables[first + 2].gradients.data(), weights.width, weights.potentials};
}

void LinePass::mark_touched_rows(size_t first_table) {
  Table* const first = &tables[first_table];
  for (const LineFeatures& features : features_) {
    for (const LineFeatures::LineLookup& line : features.lines) first[0].is_touched[line.row] = 1;
    features.for_each_mark([&](int /*spot*/, int row) { first[1].is_touched[row] = 1; });
    for (const int row : features.counters()) first[2].is_touched[row] = 1;
  }
}

void LinePass::compute_inputs(std::span<const AnyPosition> positions, float* inputs) {
  const size_t size = kUnitCount * weights_.width;
  features_.clear();
  for (const AnyPosition& position : positions) features_.emplace_back(position);
  units_.resize(std::max(units_.size(), positions.size() * size));
  for (size_t i = 0; i < features_.size(); ++i)
    kernels_.compute_units(weights_, features_[i], features_[after(i)], &units_[i * size],
                           inputs + i * dense_inputs(weights_.width));
}

// Each position goes forward and back at once, while its units are in the cache.
void LinePass::score(const float* heads, const Loss& loss, float* head_gradients) {
  std::array<float, kStackOutputCount> outputs{};
  std::array<float, kStackOutputCount> gradients{};
  score_gradients_.resize(features_.size() * score_count());
  for (size_t i = 0; i < features_.size(); ++i) {
    compute_outputs(i, heads + i * head_count(), outputs.data());
    for (int at = 0; at < kUnitCount * weights_.width; at += kCacheLine / sizeof(float))
      __builtin_prefetch(units_of(after(i)) + at, 0, 2);
    loss(i, outputs.data(), gradients.data());
    if (head_gradients != nullptr)
      compute_head_gradients(i, gradients.data(), head_gradients + i * head_count());
  }
}

void LinePass::compute_outputs(size_t position, const float* heads, float* outputs) const {
  const int width = weights_.width;
  const float* const units = units_of(position);
  std::array<float, kUnitCount> scores;
  write_value_and_feature_weights(heads, width, weights_.potentials, outputs);
  features_[position].for_each_plane([&](int plane) {
    for (const int half : {0, 1}) {
      kernels_.score_units(units + half * kFirstPushUnit * width,
                           heads + query_start(plane, width) + half * width, width,
                           &scores[half * kFirstPushUnit]);
    }
    write_actions(features_[position], heads, width, plane, scores.data(), outputs);
  });
  outputs[kMaterialOutput] = heads[kMaterialHead];
  kernels_.score_units(units, heads + capture_query(width), width, scores.data());
  for (int spot = 0; spot < kSpotCount; ++spot)
    outputs[kCaptureOutputs + spot] = scores[spot] + heads[kCaptureBias];
}

void LinePass::compute_head_gradients(size_t position, const float* output_gradients,
                                      float* of_heads) {
  const int width = weights_.width;
  const float* const units = units_of(position);
  std::fill_n(of_heads, head_count(), 0.0F);
  std::copy_n(output_gradients, kActionOutputs, of_heads);
  if (weights_.potentials)
    std::copy_n(output_gradients + kMoreMoveFeatureOutputs, kMoreMoveFeatures,
                of_heads + more_heads(width));
  float* const of_captures = &score_gradients_[position * score_count()];
  std::fill_n(of_captures, score_count(), 0.0F);
  features_[position].for_each_plane([&](int plane) {
    float* const of_scores = of_captures + kFirstPushUnit + plane * kUnitCount;
    spread_action_gradients(features_[position],
                            output_gradients + action_output(plane * kSingleActionCount), of_scores,
                            of_heads + bias_start(plane, width));
    for (const int half : {0, 1}) {
      kernels_.query_gradients(units + half * kFirstPushUnit * width,
                               of_scores + half * kFirstPushUnit, width,
                               of_heads + query_start(plane, width) + half * width);
    }
  });
  std::copy_n(output_gradients + kCaptureOutputs, kSpotCount, of_captures);
  of_heads[kMaterialHead] = output_gradients[kMaterialOutput];
  of_heads[kCaptureBias] = std::reduce(of_captures, of_captures + kSpotCount);
  kernels_.query_gradients(units, of_captures, width, of_heads + capture_query(width));
}

void LinePass::add_table_gradients(const float* inputs, const float* input_gradients,
                                   const float* heads) {
  const int width = weights_.width;
  const LineTables gradients = gradient_tables(0, weights_);
  for (size_t i = 0; i < features_.size(); ++i) {
    const size_t first = i * dense_inputs(width);
    const float* const of_captures = &score_gradients_[i * score_count()];
    kernels_.add_gradients(
        weights_, features_[i], features_[after(i)],
        {units_of(i), units_of(after(i)), inputs + first, input_gradients + first,
         heads + i * head_count(), of_captures, of_captures + kFirstPushUnit},
        gradients);
  }
  mark_touched_rows(0);
}

void LinePass::compute_quick_inputs(float* inputs) {
  const size_t size = kSpotCount * quick_weights_.width;
  quick_units_.resize(std::max(quick_units_.size(), features_.size() * size));
  for (size_t i = 0; i < features_.size(); ++i)
    quick_kernels_.compute_quick_units(quick_weights_, features_[i], features_[after(i)],
                                       &quick_units_[i * size],
                                       inputs + i * quick_inputs(quick_weights_.width));
}

void LinePass::add_quick_gradients(const float* inputs, const float* input_gradients) {
  const int width = quick_weights_.width;
  const LineTables gradients = gradient_tables(kLineTables.size(), quick_weights_);
  for (size_t i = 0; i < features_.size(); ++i) {
    const size_t first = i * quick_inputs(width);
    quick_kernels_.add_quick_gradients(features_[i], features_[after(i)],
                                       {.units = &quick_units_[i * kSpotCount * width],
                                        .inputs = inputs + first,
                                        .input_gradients = input_gradients + first},
                                       gradients);
  }
  mark_touched_rows(kLineTables.size());
}

}  // namespace gipfel
